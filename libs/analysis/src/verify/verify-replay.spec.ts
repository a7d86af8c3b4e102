import { describe, expect, it } from '@jest/globals';
import { fold, type MatchEvent } from '@nertz/domain';
import { replayOf, summarize } from '@nertz/protocol';
import fc from 'fast-check';
import { anyMatch, playRandomMatch } from '../../../../test/domain/random-match.js';
import { readReplay, verifyReplay } from './index.js';

const replayFor = (log: readonly MatchEvent[]) => replayOf({ ...summarize(fold(log)), code: 'CODE' }, log);

async function verdictOn(replay: object) {
  const read = await readReplay(JSON.stringify(replay));
  return 'ok' in read ? read : verifyReplay(read);
}

describe('an honest replay', () => {
  it('is sound under any house rules, finished or not', async () => {
    const property = fc.asyncProperty(anyMatch, async (recipe) => {
      const { log, state, turns } = playRandomMatch(recipe);
      const { totals, winners } = summarize(state);
      expect(await verdictOn(replayFor(log))).toMatchObject({ ok: true, complete: true, totals, winners });
      const { seq } = turns[turns.length >> 1].before.view;
      expect(await verdictOn(replayFor(log.slice(0, seq)))).toMatchObject({ ok: true });
    });
    await fc.assert(property, {
      seed: 1,
      numRuns: Number(process.env.VERIFY_RUNS ?? 12),
      endOnFailure: true,
    });
  });
});
