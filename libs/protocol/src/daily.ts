import { ATTEMPT_STATUSES } from '@nertz/domain';
import { z } from 'zod';
import { playerSchema } from './players.js';
import { anyCase, pageShape } from './queries.js';
import { timeSchema } from './text.js';

export const dailyQuerySchema = z.strictObject({
  date: z.string().max(64).optional().meta({
    description: 'A UTC day such as `2026-12-31`, any moment in one, or `yesterday`. By default, today',
  }),
  kind: anyCase(playerSchema.shape.kind).optional().meta({
    description: "People and users' own bots are ranked apart. By default your own kind, or people",
  }),
  ...pageShape,
});
export type DailyQuery = z.output<typeof dailyQuerySchema>;

const dailyEntrySchema = z
  .object({
    playerId: z.string(),
    name: z.string(),
    matchId: z.string(),
    lead: z.number().meta({ description: "The player's total less the mean of the bots' totals" }),
    rank: z.int().meta({ description: '1 is first, and equal leads share a rank' }),
  })
  .meta({ id: 'DailyEntry' });
export type DailyEntry = z.infer<typeof dailyEntrySchema>;

const dailyAttemptSchema = z
  .object({
    ...dailyEntrySchema.shape,
    lead: z.number().nullable().meta({ description: 'Null until all three hands are played' }),
    rank: z.int().nullable().meta({ description: 'Among your own kind; null unless `status` is `ranked`' }),
    status: z.enum(ATTEMPT_STATUSES).meta({ description: '`ranked`, or why it is not' }),
    handsPlayed: z.int(),
  })
  .meta({ id: 'DailyAttempt' });
export type DailyAttempt = z.infer<typeof dailyAttemptSchema>;

export const dailySchema = z
  .object({
    date: z.string(),
    closesAt: timeSchema,
    closed: z.boolean(),
    ranked: z.int().meta({ description: 'How many are ranked, on all pages' }),
    items: z.array(dailyEntrySchema).meta({ description: 'Best first; of equals, who finished first' }),
    nextCursor: z.string().nullable(),
    mine: dailyAttemptSchema.nullable().meta({ description: 'Null without a token or an attempt' }),
    streak: z.int().meta({
      description:
        'The days in a row, up to this one, on which you played all three hands. An open day breaks none',
    }),
  })
  .meta({ id: 'Daily' });
export type Daily = z.infer<typeof dailySchema>;
