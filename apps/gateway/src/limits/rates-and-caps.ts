import { type Refusal, refuse } from '@nertz/domain';

const MINUTE = 60;
const HOUR = 3600;

/** What one address may do in a window of `seconds`, across all gateways. */
export const RATES = {
  requests: { most: 6000, seconds: MINUTE, what: 'make 6000 requests a minute' },
  history: { most: 1200, seconds: MINUTE, what: 'fetch 1200 replays, views, results and analytics a minute' },
  exports: { most: 300, seconds: MINUTE, what: 'start 300 exports a minute' },
  reports: { most: 300, seconds: HOUR, what: 'ask for the reports of 300 matches an hour' },
  coaching: { most: 200, seconds: HOUR, what: 'ask for the coach or the drills of 200 players an hour' },
  drill_answers: { most: 1200, seconds: MINUTE, what: 'answer 1200 drills a minute' },
  players: { most: 200, seconds: HOUR, what: 'create 200 players an hour' },
  matches: { most: 1000, seconds: HOUR, what: 'create 1000 matches an hour' },
  tournaments: { most: 60, seconds: HOUR, what: 'create 60 tournaments an hour' },
  tournament_changes: {
    most: 1200,
    seconds: MINUTE,
    what: 'enter, leave or change tournaments 1200 times a minute',
  },
  invite_codes: { most: 100, seconds: 10 * MINUTE, what: 'try 100 wrong invite codes in ten minutes' },
  sign_up_codes: { most: 60, seconds: 10 * MINUTE, what: 'try 60 wrong sign-up codes in ten minutes' },
  connections: { most: 1200, seconds: MINUTE, what: 'connect 1200 sockets a minute' },
  joins: { most: 3000, seconds: MINUTE, what: 'join 3000 times a minute' },
} as const;
export type RateName = keyof typeof RATES;

/** What may exist at once. */
export const CAPS = {
  /** For each address. */
  sockets: 300,
  /** For each address, at each gateway. */
  open_exports: 32,
  /** For each address, at each gateway: sockets that have a backlog. */
  slow_readers: 16,
  /** For each host. */
  live_matches: 200,
  /** For each host: those of its live matches that bots play alone, and that so never pause. */
  bot_matches: 50,
  /** For each organiser. */
  live_tournaments: 20,
} as const;

export type LimitName = RateName | keyof typeof CAPS | 'messages' | 'flood' | 'backlog';

/** Nobody knows when a place under a cap will free up, so this is only a polite interval. */
export const CAP_RETRY_MS = 10_000;

export const limited = (message: string, retryAfterMs: number): Refusal =>
  refuse('rate_limited', message, { retryAfterMs: Math.max(1, Math.ceil(retryAfterMs)) });
