import { itemAt, type ResetReason } from '@nertz/domain';
import { type EntrantTally, type Experiment, playRound, type RaceTally, type Round } from './round.js';

export interface Estimate {
  readonly mean: number;
  /** Half the width of the 95% interval; null with only one round. */
  readonly margin: number | null;
}

export interface EntrantReport {
  readonly winShare: Estimate;
  readonly pointsPerHand: Estimate;
  /** Points a hand above the mean of the other entrants. */
  readonly leadPerHand: Estimate;
  readonly callShare: number;
  readonly racesWon: number;
  readonly racesLost: number;
}

export interface Report {
  readonly games: number;
  readonly hands: number;
  readonly meanHandMs: number;
  readonly blocked: number;
  readonly resets: Readonly<Record<ResetReason, number>>;
  readonly races: RaceTally;
  readonly closeRaces: RaceTally;
  readonly entrants: readonly EntrantReport[];
}

type Measure<Item> = (item: Item) => number;

const sum = <Item>(items: readonly Item[], measure: Measure<Item>): number =>
  items.reduce((total, item) => total + measure(item), 0);

const STUDENT_T = [12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26];

/** The 97.5th percentile of Student's t; past the table, a series in 1 / freedom is good to 0.01. */
const studentT = (freedom: number): number =>
  STUDENT_T[freedom - 1] ?? 1.96 + 2.37 / freedom + 3.1 / freedom ** 2;

/** One total per unit of another. The games of a round share their deals, so only whole rounds count as independent. */
export function estimate(rounds: readonly Round[], total: Measure<Round>, per: Measure<Round>): Estimate {
  const units = sum(rounds, per);
  const mean = sum(rounds, total) / units;
  const freedom = rounds.length - 1;
  if (freedom === 0) return { mean, margin: null };
  const squares = sum(rounds, (round) => (total(round) - mean * per(round)) ** 2);
  return { mean, margin: (studentT(freedom) * Math.sqrt((squares * rounds.length) / freedom)) / units };
}

function reportEntrant(rounds: readonly Round[], index: number): EntrantReport {
  const own = (round: Round): EntrantTally => itemAt(round.entrants, index);
  const hands: Measure<Round> = (round) => round.hands;
  const lead: Measure<Round> = (round) =>
    sum(round.entrants, ({ points }) => own(round).points - points) / (round.entrants.length - 1);
  return {
    winShare: estimate(
      rounds,
      (round) => own(round).wins,
      (round) => round.games,
    ),
    pointsPerHand: estimate(rounds, (round) => own(round).points, hands),
    leadPerHand: estimate(rounds, lead, hands),
    callShare: sum(rounds, (round) => own(round).calls) / sum(rounds, hands),
    racesWon: sum(rounds, (round) => sum(own(round).racesWon, (won) => won)),
    racesLost: sum(rounds, (round) => sum(round.entrants, ({ racesWon }) => itemAt(racesWon, index))),
  };
}

/** Sums up one or more rounds of the same experiment. */
export function reportOn(rounds: readonly Round[]): Report {
  const hands = sum(rounds, (round) => round.hands);
  const resets = (reason: ResetReason): number => sum(rounds, (round) => round.resets[reason]);
  const races = (kind: 'races' | 'closeRaces'): RaceTally => ({
    count: sum(rounds, (round) => round[kind].count),
    wonByFirst: sum(rounds, (round) => round[kind].wonByFirst),
  });
  return {
    games: sum(rounds, (round) => round.games),
    hands,
    meanHandMs: sum(rounds, (round) => round.playedMs) / hands,
    blocked: sum(rounds, (round) => round.blocked),
    resets: { stuck: resets('stuck'), agreed: resets('agreed'), idle: resets('idle') },
    races: races('races'),
    closeRaces: races('closeRaces'),
    entrants: itemAt(rounds, 0).entrants.map((_, index) => reportEntrant(rounds, index)),
  };
}

/** How many rounds give at least this many games. */
export const roundsFor = (games: number, entrants: number): number => Math.ceil(games / entrants);

/** Plays at least `games` games on this thread. */
export function simulate(experiment: Experiment, games: number): Report {
  const length = roundsFor(games, experiment.entrants.length);
  return reportOn(Array.from({ length }, (_, index) => playRound(experiment, index)));
}
