import { z } from 'zod';
import { shownMatchIdSchema } from './analytics.js';
import { LIMITS } from './limits.js';
import { playerSchema } from './players.js';
import { anyCase, flag, pageOf, pageShape } from './queries.js';
import { botLevelSchema } from './rules.js';
import { plainText, timeSchema } from './text.js';

const skillShape = {
  rating: z.int().meta({ description: 'A cautious estimate: 1000 + 40 × (mu − 3 × sigma)' }),
  mu: z.number().meta({ description: "OpenSkill's estimate of skill" }),
  sigma: z.number().meta({ description: 'The uncertainty of that estimate' }),
};
export type Skill = z.infer<z.ZodObject<typeof skillShape>>;

export const ratingSchema = z
  .object({
    ...skillShape,
    matches: z.int().meta({ description: 'Rated matches' }),
    rank: z.int().meta({
      description:
        'Among players of the same kind, with provisional ratings after the others; equal ratings share a rank',
    }),
    provisional: z
      .boolean()
      .meta({ description: 'It rests on fewer than five matches, or on one played faster than hands can' }),
  })
  .meta({ id: 'Rating' });
export type Rating = z.infer<typeof ratingSchema>;

const online = z.boolean().meta({ description: 'The player has an inbox open' });

export const profileSchema = playerSchema
  .extend({
    rating: ratingSchema.nullable().meta({ description: 'Null before the first rated match' }),
    online,
    erased: z.literal(true).optional().meta({ description: 'The account is erased' }),
    banned: z.literal(true).optional().meta({ description: 'The operator has banned the account' }),
  })
  .meta({ id: 'Profile' });
export type Profile = z.infer<typeof profileSchema>;

export const ratingChangeSchema = z
  .object({
    matchId: shownMatchIdSchema,
    at: timeSchema,
    ...skillShape,
    change: z.int().meta({ description: 'What this match did to `rating`' }),
  })
  .meta({ id: 'RatingChange' });
export type RatingChange = z.infer<typeof ratingChangeSchema>;

export const ratingHistoryQuerySchema = z.strictObject(pageShape);
export type RatingHistoryQuery = z.output<typeof ratingHistoryQuerySchema>;
export const ratingHistorySchema = pageOf(ratingChangeSchema).meta({ id: 'RatingHistory' });

export const leaderboardQuerySchema = z.strictObject({
  kind: anyCase(playerSchema.shape.kind.default('human')),
  online: flag.optional().meta({
    description: 'With `true`, those who have no rating yet are listed too, last, with 0 `matches`',
  }),
  name: plainText
    .trim()
    .max(LIMITS.nameLength * 4)
    .optional()
    .meta({ description: 'A part of the name, in any letter case' }),
  ...pageShape,
});
export type LeaderboardQuery = z.output<typeof leaderboardQuerySchema>;

export const leaderSchema = playerSchema
  .omit({ createdAt: true })
  .extend({ ...ratingSchema.shape, online })
  .meta({ id: 'Leader' });
export type Leader = z.infer<typeof leaderSchema>;

export const leaderboardSchema = z
  .object({
    items: z.array(leaderSchema),
    nextCursor: z.string().nullable(),
    levels: z
      .array(z.object({ level: botLevelSchema, ...skillShape }))
      .meta({ description: 'The fixed ratings of the house bots' }),
  })
  .meta({ id: 'Leaderboard' });
export type Leaderboard = z.infer<typeof leaderboardSchema>;
