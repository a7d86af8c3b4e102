import {
  createMatch,
  isOver,
  isRefusal,
  itemAt,
  type MatchEvent,
  type Preset,
  type ResetReason,
  type Rules,
} from '@nertz/domain';
import { playOut } from './play-out.js';
import type { IssuedCommand, SimulatedPlayer } from './remote-bot.js';

/** One of the sides being compared. It takes each seat in turn. */
export interface Entrant extends SimulatedPlayer {
  readonly partner?: SimulatedPlayer;
  readonly nertzPileSize?: number;
}

export interface Experiment {
  readonly entrants: readonly Entrant[];
  /** What one game is: a single hand, or a match to the target score. */
  readonly game: 'hand' | 'match';
  readonly seed: string;
  readonly preset?: Preset;
  readonly rules?: Partial<Rules>;
}

export interface EntrantTally {
  /** A shared win counts as its share. */
  wins: number;
  points: number;
  calls: number;
  /** The races won against each entrant. */
  readonly racesWon: number[];
}

export interface RaceTally {
  count: number;
  /** Those won by whoever truly acted first, on the timeline that they were seeing. */
  wonByFirst: number;
}

/** What happened in one round: the same deals, played once with the entrants in each rotation. */
export interface Round {
  games: number;
  hands: number;
  playedMs: number;
  blocked: number;
  readonly resets: Record<ResetReason, number>;
  readonly races: RaceTally;
  readonly closeRaces: RaceTally;
  readonly entrants: readonly EntrantTally[];
}

/** A race is close when the two players truly acted at most this far apart. */
export const CLOSE_RACE_MS = 100;

function countRace(round: Round, leadMs: number): void {
  for (const tally of Math.abs(leadMs) <= CLOSE_RACE_MS ? [round.races, round.closeRaces] : [round.races]) {
    tally.count++;
    if (leadMs >= 0) tally.wonByFirst++;
  }
}

function scorer(
  round: Round,
  entrantAt: (seat: number) => number,
): (event: MatchEvent, issued?: IssuedCommand) => void {
  const tallyAt = (seat: number): EntrantTally => itemAt(round.entrants, entrantAt(seat));
  const plays = new Map<number, { readonly seat: number; readonly actedAt: number }>();
  let startsAt = 0;
  return (event, issued) => {
    if (event.type === 'CardPlayed' && issued !== undefined) {
      plays.set(event.seq, { seat: event.seat, actedAt: issued.actedAt });
    } else if (event.type === 'RaceLost') {
      const winner = plays.get(event.winnerSeq);
      if (winner === undefined || issued === undefined) return;
      const { racesWon } = tallyAt(winner.seat);
      racesWon[entrantAt(event.seat)] = itemAt(racesWon, entrantAt(event.seat)) + 1;
      countRace(round, issued.actedAt - winner.actedAt);
    } else if (event.type === 'StocksReset') round.resets[event.reason]++;
    else if (event.type === 'HandDealt') startsAt = event.startsAt;
    else if (event.type === 'HandEnded') {
      round.hands++;
      round.playedMs += Math.max(0, event.actedAt - startsAt);
      if (event.caller === null) round.blocked++;
      else tallyAt(event.caller).calls++;
      for (const [seat, { points }] of event.scores.entries()) tallyAt(seat).points += points;
    } else if (event.type === 'MatchEnded') {
      round.games++;
      for (const seat of event.winners) tallyAt(seat).wins += 1 / event.winners.length;
    }
  };
}

function playGame(experiment: Experiment, seed: string, rotation: number, round: Round): void {
  const { entrants, game, preset, rules } = experiment;
  const entrantAt = (seat: number): number => (seat + rotation) % entrants.length;
  const seated = entrants.map((_, seat) => itemAt(entrants, entrantAt(seat)));
  const players = seated.map((entrant) => (entrant.partner ? [entrant, entrant.partner] : [entrant]));
  const seats = seated.map(({ nertzPileSize }, seat) => ({
    nertzPileSize,
    places: itemAt(players, seat).map(({ level = 'hard' }) => ({ kind: 'bot' as const, level })),
  }));
  const plan = { matchId: 'simulation', hostId: 'simulator', seed, seeded: true, preset, seats };
  const match = createMatch({ ...plan, rules: game === 'hand' ? { ...rules, maxHands: 1 } : rules }, 0);
  if (isRefusal(match)) throw new RangeError(match.message);
  const score = scorer(round, entrantAt);
  for (const event of match.events) score(event);
  const { view } = playOut(match.state, {
    seed: `${seed}:${rotation}`,
    playerAt: (seat, place) => itemAt(itemAt(players, seat), place),
    onRuling: ({ events, ticket }) => {
      for (const event of events) score(event, ticket);
    },
  });
  if (!isOver(view)) throw new Error(`Play stopped in hand ${view.hand} of the match with the seed ${seed}`);
}

/** Plays one round of an experiment. Rounds share nothing, so they may run in any order, on any thread. */
export function playRound(experiment: Experiment, index: number): Round {
  const { entrants, seed } = experiment;
  const round: Round = {
    games: 0,
    hands: 0,
    playedMs: 0,
    blocked: 0,
    resets: { stuck: 0, agreed: 0, idle: 0 },
    races: { count: 0, wonByFirst: 0 },
    closeRaces: { count: 0, wonByFirst: 0 },
    entrants: entrants.map(() => ({ wins: 0, points: 0, calls: 0, racesWon: entrants.map(() => 0) })),
  };
  for (const rotation of entrants.keys()) playGame(experiment, `${seed}:${index}`, rotation, round);
  return round;
}
