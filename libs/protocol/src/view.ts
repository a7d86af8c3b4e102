import {
  type Card,
  END_REASONS,
  type Face,
  type LaidCard,
  ORIGIN_KINDS,
  STATUSES,
  STOP_REASONS,
} from '@nertz/domain';
import { z } from 'zod';
import { botLevelSchema, presetSchema, rulesSchema } from './rules.js';
import { timeSchema } from './text.js';

const FACE = '[A2-9TJQK][CDHS]';
const matching = <Text extends string>(pattern: string): z.ZodType<Text> =>
  z.string().regex(new RegExp(`^(${pattern})$`), 'Must be a card') as z.ZodType as z.ZodType<Text>;

export const faceSchema = matching<Face>(FACE);
export const cardSchema = matching<Card>(`${FACE}|X[12]`);
const laidCardSchema = matching<LaidCard>(`${FACE}|X[12](:${FACE})?`);

export const statusSchema = z.enum(STATUSES);
export const visibilitySchema = z.enum(['unlisted', 'public']);
export const endReasonSchema = z.enum(END_REASONS);
export const pausedBySchema = z.enum(['host', 'empty']);

export const originSchema = z
  .object({
    kind: z.enum(ORIGIN_KINDS).meta({
      description:
        '`host`: a player opened the table. `pairing`: the server seated strangers together. `tournament`: it is a table of the tournament with this `id`. `daily`: it is an attempt at the deal of that date',
    }),
    organiserId: z.string().optional().meta({ description: "Who may end a tournament's table" }),
    id: z.string().optional().meta({ description: 'Which one, for a kind that has several' }),
  })
  .meta({ id: 'Origin', description: 'What opened the match' });

export const occupantSchema = z
  .object({
    id: z.string().nullable(),
    name: z.string().nullable(),
    kind: z.enum(['human', 'bot', 'open']),
    bot: botLevelSchema.nullable().meta({ description: "A house bot's level" }),
    paceMs: z.int().nullable(),
    reserved: z.boolean().meta({ description: 'Kept for this player, who has not come yet' }),
  })
  .meta({ id: 'Occupant' });

export const seatingSchema = z
  .object({ players: z.array(occupantSchema), nertzPileSize: z.int().nullable() })
  .meta({ id: 'Seating' });

const coveredPile = z.object({ count: z.int(), top: cardSchema.nullable() });

export const layoutShape = {
  nertz: coveredPile,
  work: z.array(z.array(laidCardSchema)),
  stock: z.object({ count: z.int() }),
  waste: coveredPile,
};

export const handResultShape = {
  hand: z.int(),
  reason: z.enum(['called', 'blocked']),
  caller: z.int().nullable(),
  scores: z.array(
    z.object({ played: z.int(), left: z.int(), bonus: z.int(), points: z.int(), total: z.int() }),
  ),
  stoppedBy: z.enum(STOP_REASONS).optional().meta({ description: 'Why the hand ended, if nobody called' }),
};

export const detailsShape = {
  title: z.string().nullable(),
  tags: z.array(z.string()),
  visibility: visibilitySchema,
};

const playerView = z.object({
  ...occupantSchema.shape,
  present: z.boolean(),
  ready: z.boolean(),
  vote: z.boolean(),
  standIn: z.boolean(),
  resigned: z.boolean(),
  offersEnd: z
    .boolean()
    .meta({ description: 'Offers to end the match; the offer lapses when a hand is scored' }),
});

const waitsSchema = z
  .object({
    hostHeldPlace: z.boolean(),
    hostResigned: z.boolean(),
    hostAwaySince: timeSchema.nullable(),
    hostMayPause: z
      .boolean()
      .meta({ description: "False from when a player ends the host's pause until the next deal" }),
    heldUpSince: timeSchema.nullable().meta({
      description: "Since when the host's pause, an open place or absent people have held the match up",
    }),
    heldUpMs: z.int().meta({ description: 'How long they held it up earlier in this hand' }),
    handEndedAt: timeSchema.nullable().meta({ description: 'Null unless the next deal is awaited' }),
  })
  .meta({ description: 'What decides whether the players may resume or start without the host' });

export const viewSchema = z
  .object({
    matchId: z.string(),
    seq: z.int(),
    status: statusSchema,
    pausedBy: pausedBySchema.nullable(),
    hand: z.int(),
    startsAt: timeSchema.nullable(),
    hostId: z.string().meta({ description: 'The nil UUID if no player hosts the match' }),
    origin: originSchema,
    dealsAt: timeSchema
      .nullable()
      .meta({ description: 'When the server will deal the first hand without waiting any longer' }),
    endsAt: timeSchema.nullable().meta({ description: 'When the match will be ended, if it has a limit' }),
    ...detailsShape,
    preset: presetSchema,
    rules: rulesSchema,
    foundations: z.array(
      z.object({ closed: z.boolean(), cards: z.array(z.object({ card: laidCardSchema, seat: z.int() })) }),
    ),
    seats: z.array(
      z.object({
        players: z.array(playerView),
        nertzPileSize: z.int().nullable(),
        ...layoutShape,
        played: z.int(),
        total: z.int(),
      }),
    ),
    result: z.object(handResultShape).nullable(),
    endReason: endReasonSchema.nullable(),
    winners: z.array(z.int()),
    waits: waitsSchema,
  })
  .meta({ id: 'View', description: 'Everything about a match that is public' });
