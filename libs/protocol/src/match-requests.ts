import { MAX_SEATS, MIN_SEATS } from '@nertz/domain';
import { z } from 'zod';
import { LIMITS } from './limits.js';
import { botLevelSchema, presetSchema, ranged, ruleOverridesSchema } from './rules.js';
import { idSchema, label, plainText } from './text.js';
import { visibilitySchema } from './view.js';

const me = { kind: z.literal('me') };
const open = { kind: z.literal('open') };
const player = { kind: z.literal('player'), playerId: idSchema };
const bot = {
  kind: z.literal('bot'),
  level: botLevelSchema.default('medium'),
  paceMs: z
    .int()
    .min(0)
    .max(LIMITS.paceMs)
    .optional()
    .meta({ description: 'Mean time per action; 0 is no pause' }),
};
const error = 'Must be "me", "open", "player" or "bot"';

const placeRequestSchema = z
  .discriminatedUnion(
    'kind',
    [z.strictObject(me), z.strictObject(open), z.strictObject(player), z.strictObject(bot)],
    {
      error,
    },
  )
  .meta({ id: 'PlaceRequest' });
export type PlaceRequest = z.output<typeof placeRequestSchema>;

const extras = {
  partner: placeRequestSchema.optional(),
  nertzPileSize: ranged('nertzPileSize').nullish().meta({ description: "This seat's handicap" }),
};

export const seatRequestSchema = z
  .discriminatedUnion(
    'kind',
    [
      z.strictObject({ ...me, ...extras }),
      z.strictObject({ ...open, ...extras }),
      z.strictObject({ ...player, ...extras }),
      z.strictObject({ ...bot, ...extras }),
    ],
    { error },
  )
  .meta({ id: 'SeatRequest' });
export type SeatRequest = z.input<typeof seatRequestSchema>;

const seatCount = `A table has ${MIN_SEATS} to ${MAX_SEATS} seats`;
const seats = z.array(seatRequestSchema).min(MIN_SEATS, seatCount).max(MAX_SEATS, seatCount);

const settings = {
  preset: presetSchema.optional(),
  rules: ruleOverridesSchema.optional(),
  title: label(LIMITS.titleLength).nullish(),
  tags: z.array(label(LIMITS.tagLength)).max(LIMITS.tags).optional(),
  visibility: visibilitySchema.optional(),
};

const dealSourceSchema = z
  .strictObject({ matchId: idSchema, hand: z.int().min(1) })
  .meta({ id: 'DealSource', description: 'A finished hand, whose cards and rules make a match of one hand' });
export type DealSource = z.infer<typeof dealSourceSchema>;

export const newMatchSchema = z
  .strictObject({
    ...settings,
    seats,
    seed: plainText.min(1).max(LIMITS.seedLength).optional().meta({ description: 'Fixes the deals' }),
    deal: dealSourceSchema.optional(),
  })
  .refine(({ seed, deal }) => seed === undefined || deal === undefined, {
    path: ['deal'],
    error: 'Give a deal or a seed, not both',
  })
  .meta({ id: 'NewMatch' });
export type NewMatch = z.input<typeof newMatchSchema>;

export const matchChangesSchema = z.strictObject({ ...settings, seats: seats.optional() }).meta({
  id: 'MatchChanges',
  description: '`rules` overrides the current rules, or those of a given `preset`',
});
export type MatchChanges = z.input<typeof matchChangesSchema>;

export const takeSeatSchema = z.strictObject({ seat: z.int().min(0).optional() }).meta({ id: 'TakeSeat' });
export type TakeSeat = z.infer<typeof takeSeatSchema>;

export const seatTakenSchema = z.object({ matchId: z.string(), seat: z.int() }).meta({ id: 'SeatTaken' });
export type SeatTaken = z.infer<typeof seatTakenSchema>;
