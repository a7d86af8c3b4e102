import { NertzError } from '@nertz/client';

const BY_CODE: Readonly<Record<string, string>> = {
  banned: 'Whoever runs this server has banned your account. You can watch, but not play.',
  stale: 'The seats had just changed, so nothing was done. Look at them, and try again.',
  unreachable: 'The server cannot be reached. Check your connection, and try again.',
  report_failed: 'The server could not work out this report. Try again in a minute, or choose a single hand.',
  bad_response: 'The server did not answer properly. Try again in a moment.',
};

/** What a player calls each field that they can fill in, by the last part of its path. */
const SUBJECTS: Readonly<Record<string, string>> = {
  name: 'Your name',
  title: 'The title',
  tag: 'The tag',
  league: 'The league’s name',
  rounds: 'The number of rounds',
  seats: 'The table',
  nertzPileSize: 'The Nertz pile',
  workPiles: 'The number of work piles',
  jokers: 'Jokers',
  sameDeal: 'Same deal',
};

/** The server writes "rules.jokers: Must be true", for programmers. */
function fieldWords(field: string, complaint: string): string {
  if (!complaint.startsWith('Must ')) return complaint;
  const demand = complaint.slice('Must '.length).replace('be true', 'be on').replace('be false', 'be off');
  return `${SUBJECTS[field.split('.').at(-1) ?? ''] ?? 'That'} must ${demand}`;
}

/** What went wrong, in a player's words. */
export function messageOf(error: unknown): string {
  if (!(error instanceof NertzError)) return error instanceof Error ? error.message : String(error);
  const { code, field, message } = error;
  const named = field !== undefined && message.startsWith(`${field}: `);
  const words = named ? fieldWords(field, message.slice(field.length + 2)) : message;
  return BY_CODE[code] ?? words.replace(/ with POST .*/, ' from “Your tables” on the first page.');
}

/** Whether asking again could give another answer. */
export const isPassing = (error: unknown): boolean =>
  !(error instanceof NertzError) || error.status === undefined || error.status === 429 || error.status >= 500;
