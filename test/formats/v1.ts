import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// One match in format version 1. The files never change: a release that cannot read them has broken old archives.
export const REPLAY_PATH = fileURLToPath(new URL('v1/replay.json', import.meta.url));
export const REPLAY_TEXT = readFileSync(REPLAY_PATH, 'utf8');

/** The rows of the `events` table. */
export const ROWS = readFileSync(new URL('v1/events.ndjson', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

/** A match with the event types and fields that came with results. It never changes either. */
export const RESULTS_REPLAY_TEXT = readFileSync(new URL('v1-results/replay.json', import.meta.url), 'utf8');

/** A tournament's table at which a place was declined. Nor does this one change. */
export const TOURNAMENT_REPLAY_TEXT = readFileSync(
  new URL('v1-tournament/replay.json', import.meta.url),
  'utf8',
);

export const MATCH_ID = '00000000-0000-4000-8000-0000000000f1';
export const POINTS = [
  [0, -4, 14],
  [10, -4, -5],
];
export const OUTCOME = { totals: [10, -8, 9], winners: [0] };

export const replayV1 = () => JSON.parse(REPLAY_TEXT);
