import { TOURNAMENT_STATUSES } from '@nertz/tournament';
import { z } from 'zod';
import { LIMITS } from './limits.js';
import { anyCase, pageShape, playerFilter, wholeNumber } from './queries.js';
import { presetSchema, ranged, ruleOverridesSchema } from './rules.js';
import { label, storedLabel } from './text.js';
import { readTime } from './typed-time.js';
import { visibilitySchema } from './view.js';

const LONGEST_BREAK_MS = 3_600_000;
const FURTHEST_START_MS = 366 * 86_400_000;
const PAGE_SIZE = 50;

function between(least: number, most: number): z.ZodInt {
  const error = `Must be a whole number from ${least} to ${most}`;
  return z.int({ error }).min(least, error).max(most, error);
}

const A_TIME = 'Must be epoch milliseconds, or a time such as 2026-12-31T18:30+01:00, within a year from now';
const startsAt = z
  .union([z.int().nullable(), z.string()], A_TIME)
  .transform((given) => (given === null ? null : (readTime(String(given))?.first ?? Infinity)))
  .refine((time) => (time ?? 0) <= Date.now() + FURTHEST_START_MS, A_TIME);

const fixed = z.never('A tournament sets this rule itself').optional();
const rules = ruleOverridesSchema
  .extend({ targetScore: fixed, maxHands: fixed, nextHandMs: fixed, standIn: fixed, sameDeal: fixed })
  .meta({ id: 'TournamentRules' });

const settings = {
  title: label(LIMITS.titleLength),
  rounds: between(1, 12),
  hands: between(1, 10).meta({ description: 'In each round' }),
  preset: presetSchema,
  rules,
  startsAt: startsAt.meta({
    description: 'It starts by itself from then, once two have entered. A time without an offset is in UTC',
  }),
  breakMs: between(0, LONGEST_BREAK_MS).meta({ description: 'Between rounds' }),
  visibility: visibilitySchema,
  league: label(LIMITS.tagLength).nullable().meta({
    description: "The league that it counts for. Its page shows the league's finished nights to anybody",
  }),
  kind: z.enum(['human', 'bot', 'any']).meta({ description: 'Who may enter' }),
};

export const newTournamentSchema = z
  .strictObject({
    title: settings.title,
    rounds: settings.rounds.default(3),
    hands: settings.hands.default(3),
    preset: settings.preset.default('standard'),
    rules: settings.rules.default({}),
    startsAt: settings.startsAt.default(null),
    breakMs: settings.breakMs.default(30_000),
    visibility: settings.visibility.default('unlisted'),
    league: settings.league.default(null),
    kind: settings.kind.default('any'),
  })
  .meta({ id: 'NewTournament' });
export type NewTournament = z.input<typeof newTournamentSchema>;

export const tournamentChangesSchema = z.strictObject(settings).partial().meta({
  id: 'TournamentChanges',
  description: 'After the start, only `title`, `startsAt`, `breakMs` and `rounds` can change',
});
export type TournamentChanges = z.input<typeof tournamentChangesSchema>;

export const entryChangesSchema = z
  .strictObject({
    nertzPileSize: ranged('nertzPileSize')
      .nullable()
      .meta({ description: 'A handicap, from the next round on; null for none' }),
  })
  .meta({ id: 'EntryChanges' });
export type EntryChanges = z.infer<typeof entryChangesSchema>;

export const tournamentQuerySchema = z.strictObject({
  status: anyCase(z.enum(TOURNAMENT_STATUSES)).optional(),
  organiserId: playerFilter,
  playerId: playerFilter,
  league: storedLabel(LIMITS.tagLength).optional().meta({ description: 'In any letter case' }),
  limit: wholeNumber(1, PAGE_SIZE).default(20),
  cursor: pageShape.cursor,
});
export type TournamentQuery = z.output<typeof tournamentQuerySchema>;

const format = anyCase(z.enum(['json', 'csv']))
  .optional()
  .meta({ description: 'Without it, the `Accept` header decides' });

export const standingsQuerySchema = z.strictObject({ format });
export type StandingsQuery = z.output<typeof standingsQuerySchema>;

export const leagueNameSchema = storedLabel(LIMITS.tagLength);
export const leagueQuerySchema = z.strictObject({
  best: wholeNumber(1, 1000)
    .optional()
    .meta({ description: "Sum only this many of each player's best nights" }),
  format,
});
export type LeagueQuery = z.output<typeof leagueQuerySchema>;

export const followSchema = z
  .strictObject({ tournamentId: z.string().min(1).max(64).toLowerCase() })
  .meta({ id: 'FollowRequest' });
export type FollowRequest = z.infer<typeof followSchema>;
