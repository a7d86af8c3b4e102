import { z } from 'zod';
import { LIMITS } from './limits.js';
import { measuresShape } from './measures.js';
import { playerSchema } from './players.js';
import { anyCase, flag, matchFilterShape, readPeriod, rivalFilterShape } from './queries.js';
import { ratingChangeField, resultShape } from './results.js';
import { presetSchema } from './rules.js';
import { timeSchema } from './text.js';

export const groupBySchema = z.enum(['day', 'week', 'month', 'seats', 'preset', 'opponent', 'match']);
export type GroupBy = z.infer<typeof groupBySchema>;

export const analyticsQuerySchema = z
  .strictObject({
    ...matchFilterShape,
    ...rivalFilterShape,
    seeded: flag.default(false).meta({ description: 'Whether to include seeded matches' }),
    groupBy: anyCase(groupBySchema)
      .optional()
      .meta({
        description: `Days are those of \`timeZone\`, and weeks begin on Monday. \`match\` gives the latest ${LIMITS.pageSize}; set \`to\` for earlier ones`,
      }),
    format: anyCase(z.enum(['json', 'csv']))
      .optional()
      .meta({ description: 'By default, what `Accept` asks for' }),
  })
  .transform(readPeriod);
export type AnalyticsQuery = z.output<typeof analyticsQuerySchema>;

export const totalsSchema = z
  .object({
    matches: z
      .int()
      .meta({ description: 'Matches that are over, without those that were `void` or a `no_show`' }),
    wins: z.int(),
    winRate: z.number().nullable(),
    hands: z.int().meta({ description: 'Finished hands, those of unfinished matches too' }),
    pointsPerHand: z.number().nullable(),
    ...measuresShape,
  })
  .meta({ id: 'Totals' });
export type Totals = z.infer<typeof totalsSchema>;

export const groupSchema = z
  .object({
    key: z.string().meta({
      description:
        "The first day as an ISO date, a size, a preset, a rival's id or a match's id; `unlisted-1` and so on where that is not shown",
    }),
    label: z.string().meta({ description: "The key for people to read, such as the rival's name" }),
    ahead: z.int().nullable().meta({ description: 'By opponent: matches finished above that rival' }),
    behind: z.int().nullable().meta({ description: 'By opponent: matches finished below that rival' }),
    ...totalsSchema.shape,
    kind: z.enum(['human', 'bot']).nullable().meta({ description: 'By opponent: what that rival is' }),
    matchId: z
      .string()
      .nullable()
      .meta({ description: 'By match: its id, if it is public or the caller hosted it or played in it' }),
    createdAt: timeSchema.nullable().meta({ description: 'By match: when it was created' }),
  })
  .meta({ id: 'Group' });
export type Group = z.infer<typeof groupSchema>;

export const shownMatchIdSchema = z
  .string()
  .nullable()
  .meta({ description: 'Null for an unlisted match, unless the caller hosted it or played in it' });

export const recentMatchSchema = z
  .object({
    matchId: shownMatchIdSchema,
    createdAt: timeSchema,
    endedAt: timeSchema,
    preset: presetSchema,
    seats: z.int(),
    seeded: z.boolean().meta({ description: 'Whether it was practice; only with `seeded=true`' }),
    ...resultShape,
    rank: z.int().meta({ description: '1 is first; tied seats share a rank' }),
    ratingChange: ratingChangeField,
    won: z.boolean(),
    hands: z.int(),
    points: z.int(),
  })
  .meta({ id: 'RecentMatch' });
export type RecentMatch = z.infer<typeof recentMatchSchema>;

const unrankedMatchSchema = recentMatchSchema.omit({ rank: true, won: true }).meta({ id: 'UnrankedMatch' });
export type UnrankedMatch = z.infer<typeof unrankedMatchSchema>;

export const habitSchema = z
  .object({
    code: z.enum(['nertz_pile', 'spaces', 'low_cards', 'turned_past', 'idle']),
    share: z.number().meta({ description: 'How often it happened when it could, from 0 to 1' }),
    evidence: z.string().meta({ description: 'What happened, in a sentence' }),
    advice: z.string().meta({ description: 'What to do instead' }),
  })
  .meta({ id: 'Habit' });
export type Habit = z.infer<typeof habitSchema>;

export const analyticsSchema = z
  .object({
    player: playerSchema,
    pending: z.int().meta({ description: 'Finished hands and matches that are not counted yet' }),
    totals: totalsSchema,
    groupBy: groupBySchema.nullable(),
    groups: z.array(groupSchema),
    recent: z
      .object({
        totals: totalsSchema,
        matches: z.array(recentMatchSchema),
        unranked: z
          .array(unrankedMatchSchema)
          .meta({ description: 'The last ten that were `void` or a `no_show`' }),
      })
      .meta({ description: 'The last ten matches in which the player was ranked, newest first' }),
    habit: habitSchema.nullable().meta({ description: 'The one most worth changing, if any stands out' }),
  })
  .meta({ id: 'Analytics' });
export type Analytics = z.infer<typeof analyticsSchema>;
