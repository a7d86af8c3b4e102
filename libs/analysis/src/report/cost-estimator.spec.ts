import { describe, expect, it } from '@jest/globals';
import { fold } from '@nertz/domain';
import fc from 'fast-check';
import { anyMatch, playRandomMatch } from '../../../../test/domain/random-match.js';
import { missesIn } from './misses.js';
import { missEstimator } from './cost-estimator.js';
import { sightingsIn } from './rollouts.js';
import { explain } from './wording.js';

describe('the misses of random play', () => {
  it("can be rolled out and put into words under any house rules, and are never a stand-in's", () => {
    const kinds = new Set<string>();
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
      for (const miss of missesIn(dealt, log[start], events)) {
        const estimator = missEstimator(miss, events, { sightings, pacing: { paces } });
        estimator.run(1);
        const { kind, sentence } = explain(miss);
        kinds.add(kind);
        expect(Math.abs(estimator.gains.mean)).toBeLessThan(250);
        expect(sentence).toMatch(/^(The|A) [\w ,]+\.$/);
        expect(miss.made.standIn).toBeUndefined();
      }
    });
    fc.assert(property, { seed: 2, numRuns: Number(process.env.REPORT_RUNS ?? 6), endOnFailure: true });
    expect(kinds.size).toBeGreaterThanOrEqual(5);
  });
});
