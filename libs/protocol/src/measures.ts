import { z } from 'zod';

const count = (description: string): z.ZodInt => z.int().meta({ description });
const rate = (description: string): z.ZodNullable<z.ZodNumber> => z.number().nullable().meta({ description });

/** What is counted for one player in one hand. Each adds up across hands. */
export const countsShape = {
  points: count("The seat's points"),
  cardsLeft: count("Cards left in the seat's Nertz pile"),
  cardsPlayed: count('Cards that the player put on foundations'),
  playedFromNertz: count('Of those, from the Nertz pile'),
  playedFromWaste: count('Of those, from the waste'),
  playedFromWork: count('Of those, from work piles'),
  nertzCleared: count('Cards that the player took off the Nertz pile, to anywhere'),
  calls: count('Times that the player called Nertz'),
  racesWon: count("Rivals' lost races against the player's plays"),
  racesLost: count('Races that the player lost'),
  actions: count('Plays, moves and turns of the stock'),
  turns: count('Turns of the stock, with the flips of the waste'),
  standInActions: count('Actions of a stand-in, which count nowhere else'),
  playMs: count('Time at the table, without countdowns, pauses and absences'),
  idleMs: count('Time beyond the first 3 s of each gap between actions'),
  nertzChances: count('Times that the Nertz card could move, and was moved or missed'),
  nertzDelayed: count('Of those, moved only after 3 s or three other actions'),
  nertzMissed: count('Of those, left as long and never moved'),
  nertzWaitMs: count('The time that those chances stood open'),
  spacesFilled: count('Spaces filled from the Nertz pile or waste while a Nertz card waited'),
  spacesWasted: count('Of those, filled from the waste'),
  lowCards: count('Playable Aces and 2s that were played or missed'),
  lowCardsLate: count('Of those, left for 3 s or three other actions'),
  lowCardWaitMs: count('The time that those cards waited'),
  turnedPast: count('Waste cards that fitted a foundation and were turned past'),
};
export type Counts = z.infer<z.ZodObject<typeof countsShape>>;
export const COUNT_NAMES = Object.keys(countsShape) as readonly (keyof Counts)[];

/** What follows from the counts; null where there is nothing to divide by. */
export const ratesShape = {
  actionsPerMinute: rate('Actions in a minute of play'),
  turnShare: rate('The share of actions that turned the stock, from 0 to 1'),
  idleShare: rate('The share of play spent idle, from 0 to 1'),
  meanNertzWaitMs: rate('How long a Nertz card that could move waited'),
  meanLowCardWaitMs: rate('How long a playable Ace or 2 waited'),
};
export type Rates = z.infer<z.ZodObject<typeof ratesShape>>;

export const reactionShape = {
  reactionMedianMs: rate('From when a play became visible to when it was made'),
  reactionP90Ms: rate('The 90th percentile of the same'),
};
export type Reaction = z.infer<z.ZodObject<typeof reactionShape>>;

export const measuresShape = { ...countsShape, ...ratesShape, ...reactionShape };
export type Measures = Counts & Rates & Reaction;

/** Where each bucket of a reaction histogram ends. The last also holds everything slower. */
export const REACTION_EDGES_MS: readonly number[] = [
  100, 200, 300, 400, 500, 600, 700, 850, 1000, 1200, 1400, 1700, 2000, 2400, 2900, 3500, 4200, 5000, 6500,
  8500, 12_000, 18_000, 30_000, 60_000,
];
