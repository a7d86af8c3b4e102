import {
  resultsOf,
  seatingOf,
  type State,
  totalsOf,
  UNRATED_BY_OPERATOR,
  unratedReason,
} from '@nertz/domain';
import { z } from 'zod';
import { resultSchema } from './results.js';
import { presetSchema, rulesSchema } from './rules.js';
import { timeSchema } from './text.js';
import { detailsShape, endReasonSchema, originSchema, seatingSchema, statusSchema } from './view.js';

const amendmentSchema = z.enum(['unlisted', 'unrated']);
export type Amendment = z.infer<typeof amendmentSchema>;

export const matchSummarySchema = z
  .object({
    id: z.string(),
    code: z.string().meta({ description: 'The invite code; it works until the match is over' }),
    hostId: z.string(),
    origin: originSchema,
    status: statusSchema,
    ...detailsShape,
    preset: presetSchema,
    rules: rulesSchema,
    seats: z.array(seatingSchema),
    rated: z.boolean(),
    unratedReason: z.string().nullable(),
    seeded: z
      .boolean()
      .meta({ description: 'Whether it is practice: its host chose the seed, or a deal to play again' }),
    commitment: z.string().meta({ description: 'The SHA-256 of the seed, in hex' }),
    hand: z.int(),
    handsPlayed: z.int(),
    totals: z.array(z.int()),
    winners: z.array(z.int()).meta({ description: 'Seats; empty until the match is over' }),
    results: z.array(resultSchema).meta({
      description: 'A row for every account that held a place after the lobby; empty until the match is over',
    }),
    endReason: endReasonSchema.nullable(),
    createdAt: timeSchema,
    startedAt: timeSchema.nullable(),
    endedAt: timeSchema.nullable(),
    amendments: z.array(amendmentSchema).optional().meta({
      description: 'What was done to the match after its end, and so is not among its events',
    }),
    rematchId: z.string().optional().meta({
      description:
        "The match that follows this one. If only that one is unlisted, only its players and this one's see it",
    }),
    ratingChanges: z
      .array(z.object({ playerId: z.string(), rating: z.int(), change: z.int() }))
      .nullable()
      .optional()
      .meta({
        description:
          'With `ratings=true`: the ratings that it changed; null until the match is over and rated',
      }),
  })
  .meta({ id: 'MatchSummary' });
export type MatchSummary = z.infer<typeof matchSummarySchema>;

/** The part of a summary that follows from the log and its amendments. */
export type LogSummary = Omit<MatchSummary, 'code' | 'rematchId' | 'ratingChanges'>;

export function summarize(state: State): LogSummary {
  const { view, record } = state;
  const reason = unratedReason(state);
  return {
    id: view.matchId,
    hostId: view.hostId,
    origin: record.origin,
    status: view.status,
    title: view.title,
    tags: [...view.tags],
    visibility: view.visibility,
    preset: view.preset,
    rules: view.rules,
    seats: seatingOf(view).map(({ players, nertzPileSize }) => ({ players: [...players], nertzPileSize })),
    rated: reason === null,
    unratedReason: reason,
    seeded: record.seeded,
    commitment: record.commitment,
    hand: view.hand,
    handsPlayed: record.handsPlayed,
    totals: totalsOf(view),
    winners: [...view.winners],
    results: resultsOf(state),
    endReason: view.endReason,
    createdAt: record.createdAt,
    startedAt: record.startedAt,
    endedAt: record.endedAt,
  };
}

/** A summary, with what was done to its match after the log had ended. */
export function amended<Summary extends LogSummary>(
  summary: Summary,
  amendments: readonly Amendment[] = [],
): Summary {
  if (amendments.length === 0) return summary;
  const reason = { unratedReason: UNRATED_BY_OPERATOR };
  return {
    ...summary,
    ...(amendments.includes('unlisted') && { visibility: 'unlisted' }),
    ...(amendments.includes('unrated') && {
      rated: false,
      ...reason,
      results: summary.results.map((result) => ({ ...result, ...reason })),
    }),
    amendments: [...amendments],
  };
}
