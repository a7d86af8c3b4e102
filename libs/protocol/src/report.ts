import { z } from 'zod';
import { measuresShape } from './measures.js';
import { wholeNumber } from './queries.js';
import { botLevelSchema } from './rules.js';
import { timeSchema } from './text.js';
import { cardSchema, faceSchema, handResultShape } from './view.js';

const points = (description: string): z.ZodNumber => z.number().meta({ description });

export const reportQuerySchema = z.strictObject({
  hand: wholeNumber(1).optional().meta({ description: 'One finished hand, instead of all of them' }),
});
export type ReportQuery = z.output<typeof reportQuerySchema>;

const luckShape = {
  points: z.int().meta({ description: 'What the seat scored: `deal` plus `play`' }),
  deal: points('What the seat scores on average when equal bots play this table'),
  play: points('`points` less `deal`'),
  luck: points("`deal` less the mean of all seats' `deal`"),
  margin: points('The 95% margin of error of `deal`'),
};
export type Luck = z.infer<z.ZodObject<typeof luckShape>>;

export const partsSchema = z
  .object({
    deal: points('The lead that equal players at equal pace make of these cards'),
    speed: points('What that changes by when each seat plays at the pace that it really kept'),
    choices: points('The rest of the lead, with the chance in one play of a hand'),
  })
  .meta({ id: 'Parts', description: 'They add up to `lead`, and each adds up to 0 over the seats' });
export type Parts = z.infer<typeof partsSchema>;

const leadShape = {
  lead: points("`points` less the mean of the other seats' `points`"),
  parts: partsSchema,
  chance: points('How far from 0 chance alone puts `parts.choices`, 19 times in 20'),
};
export type Lead = z.infer<z.ZodObject<typeof leadShape>>;

const paceSchema = z
  .object({
    moveMs: z.int().meta({ description: 'The mean time that it took to move a card' }),
    turnMs: z.int().meta({ description: 'The mean time that it took to turn the stock' }),
  })
  .meta({ id: 'Pace', description: 'While the seat had something to do' });
export type Pace = z.infer<typeof paceSchema>;

const seatReportSchema = z.object({ ...luckShape, ...leadShape, pace: paceSchema });
export type SeatReport = z.infer<typeof seatReportSchema>;

const racerSchema = z
  .object({
    seq: z.int(),
    seat: z.int(),
    playerId: z.string(),
    standIn: z.boolean(),
    actedAt: timeSchema,
    receivedAt: timeSchema,
    claimedAt: timeSchema.nullable(),
    rttMs: z.int().nullable(),
    allowanceMs: z.int(),
  })
  .meta({ id: 'Racer' });
export type Racer = z.infer<typeof racerSchema>;

export const raceSchema = z
  .object({
    card: faceSchema.meta({ description: 'What both cards counted as' }),
    foundation: z.int(),
    winner: racerSchema,
    loser: racerSchema,
    marginMs: z.int().meta({ description: 'How much sooner the winner acted' }),
    arrivalWouldDiffer: z.boolean().meta({ description: "The loser's play reached the server first" }),
  })
  .meta({ id: 'Race' });
export type Race = z.infer<typeof raceSchema>;

const named = { card: cardSchema, as: faceSchema.optional() };
export const choiceSchema = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('play'), ...named, foundation: z.int().optional() }),
    z.object({ type: z.literal('move'), ...named, pile: z.int(), under: z.boolean().optional() }),
    z.object({ type: z.literal('turn') }),
    z.object({ type: z.literal('call') }),
  ])
  .meta({ id: 'Choice', description: 'A command, as it is sent on the socket' });

export const LEAK_KINDS = [
  'nertz_card',
  'space',
  'space_not_made',
  'turned_past',
  'foundation',
  'work_piles',
  'call',
  'hesitation',
] as const;
export type LeakKind = (typeof LEAK_KINDS)[number];
const leakKindSchema = z.enum(LEAK_KINDS).meta({ id: 'LeakKind', description: 'A habit that loses points' });

export const keyMomentSchema = z
  .object({
    hand: z.int(),
    seq: z.int().meta({ description: 'The event of the move made. The view at `seq` - 1 shows the choice' }),
    seat: z.int(),
    playerId: z.string(),
    kind: z.enum(['nertz_card', 'space', 'turned_past', 'foundation', 'work_piles', 'call']),
    leak: leakKindSchema,
    made: choiceSchema,
    better: choiceSchema,
    sentence: z.string(),
    cost: points("Points lost against the rivals' mean, on average over the cards that were unseen"),
    margin: points('The 95% margin of error of `cost`'),
    rollouts: z.int().meta({ description: 'The pairs of rollouts behind `cost`' }),
  })
  .meta({ id: 'KeyMoment' });
export type KeyMoment = z.infer<typeof keyMomentSchema>;

const pricedMoveShape = {
  hand: z.int(),
  seq: z.int().meta({ description: 'The view at `seq` - 1 shows the better move' }),
  better: choiceSchema,
  sentence: z.string(),
  cost: points("Points lost against the rivals' mean"),
  margin: points('The 95% margin of error of `cost`'),
};

export const hesitationSchema = z
  .object({
    ...pricedMoveShape,
    ms: z.int().meta({ description: 'How long the move was in view with no action made, up to `seq`' }),
  })
  .meta({ id: 'Hesitation' });
export type Hesitation = z.infer<typeof hesitationSchema>;

export const leakSchema = z
  .object({
    kind: leakKindSchema,
    cost: points('The lead lost to all of its instances. Below 0 if they did no harm, or by chance'),
    margin: points('The 95% margin of error of `cost`'),
    count: z.int().meta({ description: 'Its instances, costly or not' }),
    example: z
      .object(pricedMoveShape)
      .nullable()
      .meta({ description: 'The costliest instance, if the cost of any is beyond noise' }),
  })
  .meta({ id: 'Leak' });
export type Leak = z.infer<typeof leakSchema>;

export const coachLeakSchema = z
  .object({
    kind: leakKindSchema,
    cost: points('The lead lost to it, in points a hand'),
    margin: points('The 95% margin of error of `cost`'),
    count: z.int().meta({ description: 'Its instances in all of the hands' }),
    advice: z.string(),
    example: z
      .object({ matchId: z.string(), ...pricedMoveShape })
      .nullable()
      .meta({ description: 'The costliest instance, if the cost of any is beyond noise' }),
  })
  .meta({ id: 'CoachLeak' });
export type CoachLeak = z.infer<typeof coachLeakSchema>;

const takeawaySchema = z
  .object({
    about: z.enum(['speed', 'choices', 'habit', 'none']).meta({
      description:
        '`habit`: one of `leaks`, though `choices` as a whole were no worse than chance. `none`: nothing clearly lost points',
    }),
    sentence: z.string(),
  })
  .meta({ id: 'Takeaway', description: 'What the player has most to gain from' });
export type Takeaway = z.infer<typeof takeawaySchema>;

export const playerReportSchema = z
  .object({
    playerId: z.string(),
    seat: z.int(),
    name: z.string(),
    kind: z.enum(['human', 'bot']),
    bot: botLevelSchema.nullable(),
    measures: z.object(measuresShape),
    keyMoments: z.array(keyMomentSchema).meta({ description: 'At most three, the costliest first' }),
    hesitations: z.array(hesitationSchema).meta({ description: 'At most three, the longest first' }),
    leaks: z.array(leakSchema).meta({ description: 'Each kind that occurred, the costliest first' }),
    takeaway: takeawaySchema,
  })
  .meta({ id: 'PlayerReport' });
export type PlayerReport = z.infer<typeof playerReportSchema>;

export const handReportSchema = z
  .object({
    hand: z.int(),
    dealtSeq: z.int(),
    endedSeq: z.int(),
    reason: handResultShape.reason,
    caller: handResultShape.caller,
    playMs: z.int().meta({ description: 'Without countdowns and pauses' }),
    seats: z.array(
      z.object({
        ...seatReportSchema.shape,
        total: z.int().meta({ description: "The seat's, after the hand" }),
        nertzPile: z
          .array(z.object({ ms: z.int(), count: z.int() }))
          .meta({ description: 'Its size at the start and after each change, by time of play' }),
      }),
    ),
    players: z.array(playerReportSchema),
    races: z.array(raceSchema),
  })
  .meta({ id: 'HandReport' });
export type HandReport = z.infer<typeof handReportSchema>;

export const reportSchema = z
  .object({
    matchId: z.string(),
    version: z.string().meta({ description: 'Of the code that made the report' }),
    seats: z.array(seatReportSchema).meta({ description: 'Summed over `hands`, with the mean `pace`' }),
    players: z.array(playerReportSchema).meta({ description: 'Over all of `hands`' }),
    hands: z.array(handReportSchema),
  })
  .meta({ id: 'Report' });
export type Report = z.infer<typeof reportSchema>;

export const reportProgressSchema = z
  .object({ status: z.literal('building'), handsBuilt: z.int(), hands: z.int() })
  .meta({ id: 'ReportProgress' });
export type ReportProgress = z.infer<typeof reportProgressSchema>;

/** A hand whose report has been asked for. */
export interface ReportOrder {
  readonly matchId: string;
  readonly hand: number;
  /** The player whose key moments in it are then to be made into drills. */
  readonly drillsFor?: string;
}

/** What is kept of one hand: its report, and what a report on several hands needs beside it. */
export interface KeptHand {
  readonly report: HandReport;
  /** Each of the report's players' reaction times, since percentiles do not add up. */
  readonly reactionsMs: readonly (readonly number[])[];
}
