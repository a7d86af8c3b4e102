import { itemAt, type MatchEvent, type Score, type State } from '@nertz/domain';
import type { Luck, Pace, SeatReport } from '@nertz/protocol';
import { luckOf, playsOf } from './luck.js';
import type { Timing } from './model/play-on.js';
import { pacesKept } from './pace.js';
import { Sample, tenths } from './sample.js';

const PACED_PLAYS = 400;
/** Of any pace to the quickest mover's. It bounds the turns that a seat makes in a rollout while it waits for another. */
const MOST_RATIO = 20;

/** Turns and moves whose times differ by less are taken as alike, as a bot's are. */
const ALIKE_RATIO = 1.25;
/** As a share of what a Nertz pile is worth, at two seats. It was fitted to simulated hands. */
const MODEL_ERROR = 0.25;

const sumOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);

/** Each seat's points less the mean of the others', in whole hundredths that add up to 0. */
function leadsOf(points: readonly number[]): number[] {
  const total = sumOf(points);
  const exact = points.map((own) => 100 * (own - (total - own) / (points.length - 1)));
  // Rounding the running total, and not each lead, loses nothing.
  const upTo = (seats: number): number => Math.round(sumOf(exact.slice(0, seats)));
  return exact.map((_, seat) => upTo(seat + 1) - upTo(seat) + 0);
}

/** In milliseconds. */
export function pacingOf(paces: readonly Pace[]): Omit<Timing, 'seeds'> {
  const quickest = Math.max(1, Math.min(...paces.map(({ moveMs }) => moveMs)));
  const bounded = (ms: number): number =>
    Math.min(Math.max(ms, quickest / MOST_RATIO), quickest * MOST_RATIO);
  return {
    paces: paces.map(({ moveMs }) => bounded(moveMs)),
    turnPaces: paces.map(({ turnMs }) => bounded(turnMs)),
  };
}

/** Each seat's mean points, and the spread of its lead, when bots play a deal at these paces. */
function playedAt(dealt: State, paces: readonly Pace[], plays: number): { points: number; spread: number }[] {
  const samples = paces.map(() => ({ points: new Sample(), lead: new Sample() }));
  for (const table of playsOf(dealt, { ...pacingOf(paces), racing: true }, plays)) {
    for (const [seat, { points, lead }] of samples.entries()) {
      points.add(table.pointsOf(seat));
      lead.add(table.leadOf(seat));
    }
  }
  return samples.map(({ points, lead }) => ({ points: points.mean, spread: lead.margin * Math.sqrt(plays) }));
}

/**
 * What equal players score. Quick turns favour cards that lie deep in a stock, which is the deal's doing and not
 * speed, so they turn as much faster than they move as this table did.
 */
function levelPoints(dealt: State, paces: readonly Pace[], luck: readonly Luck[], plays: number): number[] {
  const logRatios = paces.map(({ moveMs, turnMs }) => Math.log((turnMs + 1) / (moveMs + 1)));
  const logRatio = sumOf(logRatios) / paces.length;
  if (Math.abs(logRatio) < Math.log(ALIKE_RATIO)) return luck.map(({ deal }) => deal);
  const level = paces.map(() => ({ moveMs: 1000, turnMs: 1000 * Math.exp(logRatio) }));
  return playedAt(dealt, level, plays).map(({ points }) => points);
}

/** How far the model's bots put a lead from where other players as good would, 19 times in 20. */
function modelMargin({ view: { rules, seats } }: State): number {
  const pilePoints = rules.nertzPileSize * (1 + rules.penaltyPerCard);
  return (MODEL_ERROR * pilePoints) / (seats.length - 1);
}

/** Splits each seat's lead in a hand into the deal, speed and choices. `events` follow the deal. */
export function seatReports(
  dealt: State,
  events: readonly MatchEvent[],
  scores: readonly Score[],
  fewerPlays?: number,
): SeatReport[] {
  const plays = fewerPlays ?? PACED_PLAYS;
  const luck = luckOf(dealt, scores, fewerPlays);
  const paces = pacesKept(dealt, events);
  const played = playedAt(dealt, paces, plays);
  const real = leadsOf(scores.map(({ points }) => points));
  const level = leadsOf(levelPoints(dealt, paces, luck, plays));
  const paced = leadsOf(played.map(({ points }) => points));
  return luck.map((own, seat) => {
    const [lead, deal, atPace] = [itemAt(real, seat), itemAt(level, seat), itemAt(paced, seat)];
    return {
      ...own,
      lead: lead / 100,
      parts: { deal: deal / 100, speed: (atPace - deal) / 100, choices: (lead - atPace) / 100 },
      chance: tenths(Math.hypot(itemAt(played, seat).spread, modelMargin(dealt))),
      pace: itemAt(paces, seat),
    };
  });
}

/** One seat over several hands. */
export function summed(hands: readonly SeatReport[]): SeatReport {
  type Read = (hand: SeatReport) => number;
  const sum = (read: Read): number => Math.round(100 * sumOf(hands.map(read))) / 100 + 0;
  const mean = (read: Read): number => Math.round(sum(read) / hands.length);
  const spread = (read: Read): number => tenths(Math.hypot(...hands.map(read)));
  return {
    points: sum(({ points }) => points),
    deal: sum(({ deal }) => deal),
    play: sum(({ play }) => play),
    luck: sum(({ luck }) => luck),
    margin: spread(({ margin }) => margin),
    lead: sum(({ lead }) => lead),
    parts: {
      deal: sum(({ parts }) => parts.deal),
      speed: sum(({ parts }) => parts.speed),
      choices: sum(({ parts }) => parts.choices),
    },
    chance: spread(({ chance }) => chance),
    pace: { moveMs: mean(({ pace }) => pace.moveMs), turnMs: mean(({ pace }) => pace.turnMs) },
  };
}
