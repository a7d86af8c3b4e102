import { itemAt, type MatchEvent, type Score, type State } from '@nertz/domain';
import type { Pace, SeatReport } from '@nertz/protocol';
import { luckOf, PLAYS, playsOf } from './luck.js';
import type { Timing } from './model/play-on.js';
import { pacesKept } from './pace.js';
import { Sample, tenths } from './sample.js';

/** Of any pace to the quickest mover's. It bounds the turns that a seat makes in a rollout while it waits for another. */
const MOST_RATIO = 20;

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

/** Splits each seat's lead in a hand into the deal, speed and choices. `events` follow the deal. */
export function seatReports(
  dealt: State,
  events: readonly MatchEvent[],
  scores: readonly Score[],
  plays = PLAYS,
): SeatReport[] {
  const luck = luckOf(dealt, scores, plays);
  const paces = pacesKept(dealt, events);
  const samples = scores.map(() => ({ points: new Sample(), lead: new Sample() }));
  for (const table of playsOf(dealt, pacingOf(paces), plays)) {
    for (const [seat, { points, lead }] of samples.entries()) {
      points.add(table.pointsOf(seat));
      lead.add(table.leadOf(seat));
    }
  }
  const real = leadsOf(scores.map(({ points }) => points));
  const level = leadsOf(luck.map(({ deal }) => deal));
  const paced = leadsOf(samples.map(({ points }) => tenths(points.mean)));
  return luck.map((own, seat) => {
    const [lead, deal, atPace] = [itemAt(real, seat), itemAt(level, seat), itemAt(paced, seat)];
    return {
      ...own,
      lead: lead / 100,
      parts: { deal: deal / 100, speed: (atPace - deal) / 100, choices: (lead - atPace) / 100 },
      chance: tenths(itemAt(samples, seat).lead.margin * Math.sqrt(plays)),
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
