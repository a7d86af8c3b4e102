import type { EventOf, MatchEvent } from '@nertz/domain';
import { z } from 'zod';
import { botLevelSchema, presetSchema, rulesSchema } from './rules.js';
import { timeSchema } from './text.js';
import {
  cardSchema,
  detailsShape,
  endReasonSchema,
  faceSchema,
  handResultShape,
  layoutShape,
  occupantSchema,
  originSchema,
  pausedBySchema,
  seatingSchema,
} from './view.js';

const stamped = { seq: z.int(), at: timeSchema, actedAt: timeSchema };

const event = <Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & typeof stamped & Shape> =>
  z.object({ type: z.literal(type), ...stamped, ...shape }).meta({ title: type });

const player = { seat: z.int(), playerId: z.string() };
const cause = {
  ...player,
  commandId: z.string(),
  receivedAt: timeSchema,
  standIn: z.literal(true).optional(),
};
const race = { ...cause, claimedAt: timeSchema.nullable(), rttMs: z.int().nullable(), allowanceMs: z.int() };
const named = { card: cardSchema, as: faceSchema.optional() };
const taken = {
  ...named,
  from: z.enum(['nertz', 'waste', 'work']),
  fromPile: z.int().optional(),
  revealed: cardSchema.optional(),
};
const seats = z.array(seatingSchema);

const publicEvents = [
  event('MatchEdited', detailsShape),
  event('RulesChanged', { preset: presetSchema, rules: rulesSchema }),
  event('SeatsChanged', { seats }),
  event('SeatTaken', { ...player, place: z.int(), player: occupantSchema }),
  event('PlaceDeclined', player),
  event('PlayerArrived', player),
  event('PlayerLeft', { ...player, reason: z.enum(['left', 'dropped', 'idle', 'reload']) }),
  event('PlayerRenamed', { ...player, name: z.string() }),
  event('PlayerReady', cause),
  event('PlayerUnready', cause),
  event('EndOffered', { ...cause, end: z.boolean() }),
  event('PlayerResigned', cause),
  event('StandInStarted', { ...player, level: botLevelSchema }),
  event('StandInEnded', player),
  event('MatchStarted', { rules: rulesSchema, seats }),
  event('MatchPaused', { by: pausedBySchema }),
  event('MatchResumed', {
    startsAt: timeSchema.nullable(),
    by: z.string().optional().meta({ description: "A player who ended the host's pause" }),
  }),
  event('MatchReloaded', {}),
  event('StockTurned', { ...cause, count: z.int(), top: cardSchema }),
  event('StockRecycled', cause),
  event('CardPlayed', { ...race, ...taken, foundation: z.int(), preferred: z.int().optional() }),
  event('CardMoved', { ...cause, ...taken, pile: z.int(), under: z.literal(true).optional() }),
  event('RaceLost', {
    ...race,
    ...named,
    preferred: z.int().optional(),
    winnerSeq: z.int(),
    marginMs: z.int(),
  }),
  event('VoteCast', { ...cause, reset: z.boolean() }),
  event('StocksReset', { reason: z.enum(['stuck', 'agreed', 'idle']) }),
  event('NertzCalled', race),
  event('HandEnded', handResultShape),
] as const;

const created = {
  matchId: z.string(),
  hostId: z.string(),
  origin: originSchema,
  edition: z.int().meta({ description: 'The edition of the rules that the match is played under' }),
  ...detailsShape,
  preset: presetSchema,
  rules: rulesSchema,
  seats,
  seeded: z.boolean(),
  commitment: z.string(),
};
const dealt = { hand: z.int(), startsAt: timeSchema };
const ended = { reason: endReasonSchema, winners: z.array(z.int()), totals: z.array(z.int()) };
const pile = z.array(cardSchema);
const layouts = z.array(z.object({ nertz: pile, work: z.array(pile), stock: pile }));

export const liveEventSchema = z
  .discriminatedUnion('type', [
    event('MatchCreated', created),
    event('HandDealt', { ...dealt, layouts: z.array(z.object(layoutShape)) }),
    ...publicEvents,
    event('MatchEnded', ended),
  ])
  .meta({
    id: 'LiveEvent',
    description: 'An event without face-down cards or the seed',
  });

/** The replay of an unfinished match has no seed. */
export type ReplayEvent =
  MatchEvent | (Omit<EventOf<'MatchCreated'>, 'seed'> & { readonly seed?: undefined });

export const replayEventSchema = z
  .discriminatedUnion('type', [
    event('MatchCreated', { ...created, seed: z.string().optional(), deal: layouts.optional() }),
    event('HandDealt', { ...dealt, layouts }),
    ...publicEvents,
    event('MatchEnded', { ...ended, seed: z.string() }),
  ])
  .meta({ id: 'ReplayEvent', description: 'An event as the log holds it' });
