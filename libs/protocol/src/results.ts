import { OUTCOMES } from '@nertz/domain';
import { z } from 'zod';

export const outcomeSchema = z.enum(OUTCOMES).meta({ id: 'Outcome' });

export const resultShape = {
  rank: z
    .int()
    .nullable()
    .meta({ description: '1 is first, and tied seats share a rank; null for `no_show` and `void`' }),
  outcome: outcomeSchema,
  unratedReason: z
    .string()
    .nullable()
    .meta({ description: 'Why this player can gain no rating; null if they can' }),
};

export const ratingChangeField = z.int().nullable().meta({
  description: "What the match did to the player's rating; null if it was not rated for them, or not yet",
});

export const resultSchema = z
  .object({
    playerId: z.string(),
    seat: z.int(),
    total: z.int().meta({ description: "The seat's; for a player who was replaced, as it was then" }),
    lead: z.number().meta({ description: "`total` less the mean of the other seats' totals" }),
    ...resultShape,
    tooFast: z.boolean().meta({ description: "A person's account played faster than hands can" }),
  })
  .meta({ id: 'Result' });

const stakeSchema = z
  .object({
    outcome: outcomeSchema,
    unratedReason: resultShape.unratedReason,
    ratingChange: ratingChangeField,
  })
  .meta({ id: 'Stake' });
export type Stake = z.infer<typeof stakeSchema>;

export const stakesSchema = z.object({ resign: stakeSchema.nullable(), end: stakeSchema.nullable() }).meta({
  id: 'Stakes',
  description:
    'What each way out would mean for you as things stand; null if you cannot take it, or would have no result',
});
export type Stakes = z.infer<typeof stakesSchema>;
