import { z } from 'zod';
import { LIMITS } from './limits.js';
import { measuresShape } from './measures.js';
import { playerSchema } from './players.js';
import {
  anyCase,
  flag,
  matchFilterShape,
  pageOf,
  pageShape,
  readPeriod,
  rivalFilterShape,
  wholeNumber,
  type WithPeriod,
} from './queries.js';
import { outcomeSchema, ratingChangeField, resultShape } from './results.js';
import { botLevelSchema, presetSchema } from './rules.js';
import { idSchema, timeSchema } from './text.js';
import { originSchema } from './view.js';

const exportFilterShape = {
  ...matchFilterShape,
  matchId: idSchema.optional().meta({ description: 'One match, which may be unlisted' }),
  seeded: flag.default(true).meta({ description: 'Whether to include seeded matches' }),
};
export type ExportFilter = WithPeriod<z.output<z.ZodObject<typeof exportFilterShape>>>;

const limit = wholeNumber(1).optional();

export const replayQuerySchema = z.strictObject({
  format: anyCase(z.enum(['json', 'ndjson']))
    .optional()
    .meta({ description: 'By default, what `Accept` asks for' }),
});
export type ReplayQuery = z.output<typeof replayQuerySchema>;

export const replaysQuerySchema = z
  .strictObject({
    ...exportFilterShape,
    format: anyCase(z.literal('ndjson')).optional(),
    limit: limit.meta({ description: 'By default, all of them' }),
  })
  .transform(readPeriod);
export type ReplaysQuery = z.output<typeof replaysQuerySchema>;

export const handsQuerySchema = z
  .strictObject({
    ...exportFilterShape,
    ...rivalFilterShape,
    format: anyCase(z.enum(['json', 'csv', 'ndjson']))
      .optional()
      .meta({ description: 'By default, what `Accept` asks for' }),
    limit: limit.meta({
      description: `A JSON page holds 50 rows by default and ${LIMITS.pageSize} at most; a stream holds all`,
    }),
    cursor: pageShape.cursor,
  })
  .transform(readPeriod);
export type HandsQuery = z.output<typeof handsQuerySchema>;

export const handRowSchema = z
  .object({
    matchId: z.string(),
    hand: z.int(),
    seat: z.int(),
    playerId: z.string(),
    name: z.string().meta({ description: 'As it was when the hand ended' }),
    kind: playerSchema.shape.kind,
    bot: botLevelSchema.nullable(),
    endedAt: timeSchema,
    preset: presetSchema,
    seats: z.int(),
    rated: z.boolean(),
    seeded: z.boolean(),
    reason: z.enum(['called', 'blocked']),
    total: z.int().meta({ description: "The seat's total after the hand" }),
    ...measuresShape,
    outcome: outcomeSchema
      .nullable()
      .meta({ description: 'Of the whole match; null until it is over, and for a house bot' }),
    rank: resultShape.rank,
    ratingChange: ratingChangeField,
    unratedReason: resultShape.unratedReason,
    origin: originSchema.shape.kind.meta({ description: 'What opened the match' }),
    originId: z.string().nullable().meta({ description: "A tournament's id, or a daily deal's date" }),
    tags: z.array(z.string()).meta({ description: "The match's, as they are now; in CSV, a JSON array" }),
    handRank: z
      .int()
      .meta({ description: 'By `points` in this hand; 1 is first, and tied seats share a rank' }),
    lead: z.number().meta({ description: "`points` less the mean of the other seats' in this hand" }),
    ratingBefore: z
      .int()
      .nullable()
      .meta({ description: 'The rating that `ratingChange` was added to; null when that is' }),
  })
  .meta({ id: 'HandRow' });
export type HandRow = z.infer<typeof handRowSchema>;
export const handPageSchema = pageOf(handRowSchema).meta({ id: 'HandPage' });
