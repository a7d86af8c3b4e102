import { type Notice, type Refusal, refuse, type View } from '@nertz/domain';
import type { Owner } from '@nertz/protocol';

export const PEER_PATH = 'peer/tables';
export const PEER_HEADER = 'x-nertz-peer';
const OWNER_AWAY = refuse('unavailable', 'The match is moving to another server. Try again shortly.');
/** A peer's answer when it has done nothing, because the match is another's by now. */
export const MOVED = refuse('unavailable', 'The match has just moved to another server. Try again.');
export const hasMoved = (answer: object): boolean => 'message' in answer && answer.message === MOVED.message;

const TIMEOUT_MS = 5000;
/** A pipe will do instead, so this is not worth a wait. */
const RELEASE_TIMEOUT_MS = 500;

/** What any gateway may ask of a table, whichever owns it. */
export type TableRequest =
  Notice | { readonly type: 'rematch'; readonly rematchId: string } | { readonly type: 'close' };

/** Null if the owner fails, or does not know the path. */
async function post<Answer>(
  owner: Owner,
  path: string,
  body: object,
  timeoutMs: number,
): Promise<Answer | null> {
  try {
    const response = await fetch(`${owner.url}/${PEER_PATH}/${path}`, {
      method: 'POST',
      headers: { [PEER_HEADER]: owner.secret },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(timeoutMs),
    });
    const answer = (await response.json()) as Answer;
    return response.ok ? answer : null;
  } catch {
    return null;
  }
}

/** Has the gateway that owns a match carry out a request, and gives its answer. */
export const askOwner = async (
  owner: Owner,
  matchId: string,
  request: TableRequest,
): Promise<View | Refusal> => (await post<View | Refusal>(owner, matchId, request, TIMEOUT_MS)) ?? OWNER_AWAY;

/** Whether the owner has let go of the match, which it does if nobody is there. */
export const askToRelease = async (owner: Owner, matchId: string): Promise<boolean> =>
  (await post<{ released: boolean }>(owner, `${matchId}/release`, {}, RELEASE_TIMEOUT_MS))?.released === true;
