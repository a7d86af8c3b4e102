import { NertzError } from '@nertz/client';
import { Stored } from './stored.js';

/** The last code that this browser was given, as it was typed or as a link's fragment. The server reads both. */
export const signUpCode = new Stored('nertz.sign-up-code', (saved) =>
  typeof saved === 'string' ? saved : '',
);

/** Takes a code out of the address bar, where it could be shared by mistake. */
export function takeCodeFromLink(): void {
  const { pathname, search, hash } = location;
  if (!hash.startsWith('#code=')) return;
  signUpCode.set(hash);
  history.replaceState(history.state, '', pathname + search);
}

export interface CodeQuestion {
  /** A code has been tried already, and was wrong. */
  readonly hadCode: boolean;
  /** Signs up. It throws if the code is wrong, and the question then stays. */
  readonly answer: (code: string) => Promise<void>;
  readonly close: () => void;
}

let question: CodeQuestion | null = null;
const listeners = new Set<() => void>();

export const codeQuestion = {
  get: (): CodeQuestion | null => question,
  subscribe: (listener: () => void): (() => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },
};

function show(next: CodeQuestion | null): void {
  question = next;
  for (const listener of listeners) listener();
}

/** Signs up with the code that this browser has, and asks for one if that will not do. Closing the question ends it. */
export async function withSignUpCode(signUp: (code?: string) => Promise<void>): Promise<void> {
  const known = signUpCode.get();
  try {
    return await signUp(known || undefined);
  } catch (error) {
    if (!(error instanceof NertzError) || error.code !== 'code_needed') throw error;
  }
  await new Promise<void>((close) => {
    const answer = (code: string): Promise<void> => signUp(code).then(() => signUpCode.set(code));
    show({ hadCode: known !== '', answer, close });
  });
  show(null);
}
