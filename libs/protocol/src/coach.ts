import { z } from 'zod';
import { flag } from './queries.js';
import { coachLeakSchema, LEAK_KINDS, partsSchema } from './report.js';
import { timeSchema } from './text.js';

export const coachQuerySchema = z.strictObject({
  seeded: flag.default(false).meta({ description: 'Whether to include practice deals' }),
});
export type CoachQuery = z.output<typeof coachQuerySchema>;

const percentile = (description: string): z.ZodNullable<z.ZodInt> => z.int().nullable().meta({ description });

const percentilesSchema = z
  .object({
    pointsPerHand: percentile('More is better'),
    actionsPerMinute: percentile('More is better'),
    nertzCard: percentile('The share of chances to move the Nertz card that were taken at once'),
    waste: percentile('The share of waste cards that fitted a foundation and were played'),
  })
  .meta({
    id: 'Percentiles',
    description: 'How many in 100 of the other people do worse. Null where the player has had no such chance',
  });
export type Percentiles = z.infer<typeof percentilesSchema>;

const exampleSchema = coachLeakSchema.shape.example.unwrap().extend({ seat: z.int() });

export const coachSchema = z
  .object({
    playerId: z.string(),
    hands: z.int().meta({ description: 'How many hands it is about: at most the last 20' }),
    tooFew: z
      .array(
        z.object({ what: z.enum(['hands', 'people']), have: z.int(), need: z.int(), message: z.string() }),
      )
      .meta({ description: 'Why figures are missing. With too few hands, all are' }),
    focus: z
      .object({ kind: z.enum([...LEAK_KINDS, 'speed']), cost: z.number(), advice: z.string() })
      .nullable()
      .meta({ description: 'What to work on: the first leak, or speed if that loses more points a hand' }),
    lead: z.number().nullable().meta({ description: "Points a hand ahead of the rivals' mean" }),
    parts: partsSchema.nullable().meta({ description: 'What `lead` is made of, in points a hand' }),
    margins: z
      .object({ deal: z.number(), speed: z.number(), choices: z.number() })
      .nullable()
      .meta({ description: 'The 95% margin of each part, from its spread over the hands' }),
    leaks: z
      .array(z.object({ ...coachLeakSchema.shape, example: exampleSchema.nullable() }))
      .meta({ description: 'The costliest first. An example is from a match whose id you may learn' }),
    trend: z
      .array(
        z.object({
          matchId: z.string().nullable().meta({ description: 'Null if it is unlisted, and not yours' }),
          hand: z.int(),
          endedAt: timeSchema,
          lead: z.number(),
          earned: z.number().meta({ description: '`lead` with the deal taken out: speed plus choices' }),
        }),
      )
      .meta({ description: 'Each hand, the oldest first' }),
    change: z
      .object({ earned: z.number(), margin: z.number() })
      .nullable()
      .meta({ description: 'The later half of `trend` less the earlier half, a hand. Null under ten hands' }),
    percentiles: percentilesSchema.nullable(),
    people: z.int().meta({ description: 'How many other people `percentiles` compare the player with' }),
  })
  .meta({ id: 'Coach' });
export type Coach = z.infer<typeof coachSchema>;

/** The sums that percentiles compare, over one player's latest matches. */
export interface Form {
  readonly playerId: string;
  readonly hands: number;
  readonly points: number;
  readonly actions: number;
  readonly playMs: number;
  readonly nertzChances: number;
  readonly nertzMissed: number;
  readonly nertzDelayed: number;
  readonly playedFromWaste: number;
  readonly turnedPast: number;
}
