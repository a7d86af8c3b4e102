import type { Refusal } from '@nertz/domain';
import { TOURNAMENT_STATUSES } from '@nertz/tournament';
import { z } from 'zod';
import { playerSchema } from './players.js';
import { pageOf } from './queries.js';
import { presetSchema, rulesSchema } from './rules.js';
import { timeSchema } from './text.js';
import { visibilitySchema } from './view.js';

const player = { playerId: z.string(), name: z.string(), kind: playerSchema.shape.kind };

export const tournamentSchema = z
  .object({
    id: z.string(),
    code: z.string().meta({ description: 'It stands for the id in any path under `/tournaments`' }),
    seq: z.int().meta({ description: 'It rises with each change' }),
    organiserId: z.string(),
    organiserName: z.string(),
    title: z.string().meta({ description: 'Empty if the organiser has been erased' }),
    status: z.enum(TOURNAMENT_STATUSES),
    rounds: z.int(),
    hands: z.int().meta({ description: 'In each round' }),
    preset: presetSchema,
    rules: rulesSchema.meta({ description: 'Those of its tables' }),
    startsAt: timeSchema.nullable(),
    breakMs: z.int(),
    visibility: visibilitySchema,
    league: z.string().nullable(),
    kind: z.enum(['human', 'bot', 'any']),
    round: z.int().meta({ description: 'The latest round to have begun; 0 before the first' }),
    paused: z.boolean().meta({ description: 'The organiser is holding the next round' }),
    nextRoundAt: timeSchema.nullable().meta({
      description: 'Null unless a break is running. If it has passed, fewer than two are there to seat',
    }),
    entrants: z
      .array(z.object({ ...player, nertzPileSize: z.int().nullable() }))
      .meta({ description: 'Those who are entered now, in the order of entry' }),
    tables: z.array(
      z.object({ round: z.int(), matchId: z.string(), playerIds: z.array(z.string()), over: z.boolean() }),
    ),
    createdAt: timeSchema,
    endedAt: timeSchema.nullable(),
  })
  .meta({ id: 'Tournament' });
export type Tournament = z.infer<typeof tournamentSchema>;

export const tournamentPageSchema = pageOf(tournamentSchema).meta({ id: 'TournamentPage' });

const placed = {
  ...player,
  rank: z.int().meta({ description: 'Equal scores share a rank' }),
  score: z.number(),
};

export const standingSchema = z
  .object({
    ...placed,
    rounds: z.array(z.number()).meta({ description: 'The score of each finished round' }),
    missed: z
      .array(z.int())
      .meta({ description: 'The rounds, counting from 1, that were missed or given up' }),
    played: z.boolean().meta({ description: 'The player came to a table in at least one of them' }),
  })
  .meta({ id: 'Standing' });
export type TournamentStanding = z.infer<typeof standingSchema>;

export const standingsSchema = z.object({ items: z.array(standingSchema) }).meta({ id: 'Standings' });
export type Standings = z.infer<typeof standingsSchema>;

export const leagueSchema = z
  .object({
    organiserId: z.string(),
    organiserName: z.string(),
    league: z.string(),
    nights: z
      .array(z.object({ id: z.string(), title: z.string(), endedAt: timeSchema }))
      .meta({ description: 'Its finished tournaments, oldest first' }),
    items: z.array(
      z.object({
        ...placed,
        nights: z
          .array(z.number().nullable())
          .meta({ description: 'From 0 to 100 for each night; null for one not played' }),
      }),
    ),
  })
  .meta({ id: 'League' });
export type League = z.infer<typeof leagueSchema>;

export const tournamentMessageSchema = z.object({
  tournament: tournamentSchema,
  standings: z.array(standingSchema),
  now: timeSchema,
});
export type TournamentMessage = z.infer<typeof tournamentMessageSchema>;
export type FollowAck = ({ readonly ok: true } & TournamentMessage) | Refusal;
