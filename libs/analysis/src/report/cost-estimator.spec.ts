import { describe, expect, it } from '@jest/globals';
import { fold, isLegal } from '@nertz/domain';
import fc from 'fast-check';
import { anyMatch, playRandomMatch } from '../../../../test/domain/random-match.js';
import { missesIn } from './misses.js';
import { MissEstimator } from './cost-estimator.js';
import { sightingsIn } from './rollouts.js';
import { waitsIn } from './waits.js';
import { explain, explainWait } from './wording.js';

describe('the misses and waits of random play', () => {
  it("can be rolled out and put into words under any house rules, and are never a stand-in's", () => {
    const kinds = new Set<string>();
    let waits = 0;
    const property = fc.property(anyMatch, (recipe) => {
      const { log } = playRandomMatch(recipe);
      const [start, end] = ['HandDealt', 'HandEnded'].map((type) =>
        log.findIndex((event) => event.type === type),
      );
      if (end === -1) return;
      const dealt = fold(log.slice(0, start + 1));
      const events = log.slice(start + 1, end + 1);
      const sightings = sightingsIn(dealt, events);
      const paces = dealt.piles.map(() => 1);
      for (const miss of missesIn(dealt, log[start], events, paces)) {
        const estimator = new MissEstimator(miss, events, { sightings, pacing: { paces } });
        estimator.run(1);
        const { kind, sentence } = explain(miss);
        kinds.add(kind);
        expect(Math.abs(estimator.gains.mean)).toBeLessThan(250);
        expect(sentence).toMatch(/^(The|A) [\w ,]+\.$/);
        expect(miss.made.standIn).toBeUndefined();
      }
      for (const wait of waitsIn(dealt, log[start], events)) {
        const { view } = fold(log.slice(0, wait.seq - 1));
        const { better } = wait.opening;
        expect(better.type === 'call' || isLegal(view, wait.seat, better)).toBe(true);
        expect(view.seats[wait.seat].players.find(({ id }) => id === wait.playerId).standIn).toBe(false);
        expect(explainWait(wait)).toMatch(/^The [\w ,]+ \d+\.\d seconds went by without a (move|call)\.$/);
        waits++;
      }
    });
    fc.assert(property, { seed: 2, numRuns: Number(process.env.REPORT_RUNS ?? 6), endOnFailure: true });
    expect(kinds.size).toBeGreaterThanOrEqual(5);
    expect(waits).toBeGreaterThan(0);
  });
});
