import { type Random, seededRandom } from '@nertz/bots';
import { itemAt, type Score, type State } from '@nertz/domain';
import type { Luck } from '@nertz/protocol';
import { ModelTable } from './model/model-table.js';
import { playOn, type Timing } from './model/play-on.js';
import { Sample, tenths } from './sample.js';

const PLAYS = 600;

export const timingSeeds = (seats: readonly unknown[], random: Random): number[] =>
  seats.map(() => (random() * 2 ** 32) | 0);

/** The tables that bots leave when they play a deal many times. The same play of two calls has the same timing. */
export function* playsOf(dealt: State, pacing: Omit<Timing, 'seeds'>, plays: number): Generator<ModelTable> {
  const start = ModelTable.of(dealt);
  const random = seededRandom('luck');
  for (let count = 0; count < plays; count++) {
    const table = start.copy();
    playOn(table, { ...pacing, seeds: timingSeeds(table.seats, random) });
    yield table;
  }
}

/** Splits each seat's points into what equal bots make of the same table, and the rest. */
export function luckOf(dealt: State, scores: readonly Score[], plays = PLAYS): Luck[] {
  const samples = scores.map(() => new Sample());
  for (const table of playsOf(dealt, { paces: scores.map(() => 1) }, plays))
    samples.forEach((sample, seat) => sample.add(table.pointsOf(seat)));
  const par = samples.reduce((sum, { mean }) => sum + mean, 0) / samples.length;
  return samples.map(({ mean, margin }, seat) => {
    const { points } = itemAt(scores, seat);
    const deal = tenths(mean);
    return { points, deal, play: tenths(points - deal), luck: tenths(mean - par), margin: tenths(margin) };
  });
}
