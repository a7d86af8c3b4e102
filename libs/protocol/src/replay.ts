import { FORMAT_VERSION, isOver, type MatchEvent, upgradeEvent, upgradeSetup } from '@nertz/domain';
import { z } from 'zod';
import { type ReplayEvent, replayEventSchema } from './events.js';
import { type MatchSummary, matchSummarySchema } from './summary.js';

export const REPLAY_FORMAT = 'nertz-replay';

export const replaySchema = z
  .object({
    format: z.literal(REPLAY_FORMAT),
    version: z.int(),
    match: matchSummarySchema,
    events: z.array(replayEventSchema),
  })
  .meta({ id: 'Replay' });

export interface Replay {
  readonly format: typeof REPLAY_FORMAT;
  readonly version: number;
  readonly match: MatchSummary;
  readonly events: readonly ReplayEvent[];
}

/** Brings a replay from any release up to today's. Its results stay empty if its release had none. */
export const upgradeReplay = (replay: Replay): Replay => ({
  ...replay,
  match: { ...upgradeSetup(replay.match), results: replay.match.results ?? [] },
  // An unfinished match's first event lacks only its seed, which the upgrade does not read.
  events: (replay.events as readonly MatchEvent[]).map(upgradeEvent),
});

export function withoutSeed(event: MatchEvent): ReplayEvent {
  if (event.type !== 'MatchCreated') return event;
  const { seed: _seed, ...unseeded } = event;
  return unseeded;
}

const finishedHands = (events: readonly MatchEvent[]): ReplayEvent[] =>
  events.slice(0, events.findLastIndex(({ type }) => type === 'HandEnded') + 1).map(withoutSeed);

/** A match's replay. Until the match is over it stops at the last `HandEnded` and holds no seed. */
export function replayOf(summary: MatchSummary, log: readonly MatchEvent[]): Replay {
  // A replay must not lead strangers to the next match.
  const { rematchId: _rematchId, ...match } = summary;
  return {
    format: REPLAY_FORMAT,
    version: FORMAT_VERSION,
    match,
    events: isOver(match) ? log : finishedHands(log),
  };
}

/** The head of the replay on one line, then one event a line. */
export function toNdjson({ events, ...head }: Replay): string {
  return [head, ...events].map((line) => `${JSON.stringify(line)}\n`).join('');
}
