import { describe, expect, it } from '@jest/globals';
import { fold, type MatchEvent } from '@nertz/domain';
import { replayOf, summarize } from '@nertz/protocol';
import fc from 'fast-check';
import { simulated } from '../../../../test/analysis/simulated.js';
import { anyMatch, playRandomMatch } from '../../../../test/domain/random-match.js';
import { matchPlan } from '../../../../test/domain/scene.js';
import { replayV1 } from '../../../../test/formats/v1.js';
import { readReplay, verifyReplay } from './index.js';

const replayFor = (log: readonly MatchEvent[]) => replayOf({ ...summarize(fold(log)), code: 'CODE' }, log);
const { events: LOG } = replayV1();
const indexOf = (type: string) => LOG.findIndex((event) => event.type === type);

async function verdictOn(replay: object) {
  const read = await readReplay(JSON.stringify(replay));
  return 'ok' in read ? read : verifyReplay(read);
}

function tampered(change: (events, match) => void, replay = replayV1()) {
  change(replay.events, replay.match);
  return verdictOn(replay);
}

const renumber = (events) => events.forEach((event, index) => (event.seq = index + 1));
const failure = (seq: number | null, words: string) => ({
  ok: false,
  seq,
  message: expect.stringContaining(words),
});

describe('an honest replay', () => {
  it('is sound under any house rules, finished or not', () => {
    const property = fc.property(anyMatch, (recipe) => {
      const { log, state, turns } = playRandomMatch(recipe);
      const { totals, winners } = summarize(state);
      expect(verifyReplay(replayFor(log))).toMatchObject({ ok: true, complete: true, totals, winners });
      const { seq } = turns[turns.length >> 1].before.view;
      expect(verifyReplay(replayFor(log.slice(0, seq)))).toMatchObject({ ok: true });
    });
    fc.assert(property, { seed: 1, numRuns: Number(process.env.VERIFY_RUNS ?? 12), endOnFailure: true });
  });

  it.each([250, 40, 0])('is sound over slow and spiky links, with maxLagMs %d', (maxLagMs) => {
    const plan = matchPlan('p0 p1 p2', { rules: { maxLagMs, maxHands: 1, sameDeal: true, autoCall: true } });
    const links = [10, 120, 400].map((rttMs) => ({
      rttMs,
      jitterMs: 30,
      spikeRate: 0.1,
      spikeMs: 300,
      paceMs: 200,
    }));
    const log = simulated(plan, links);
    expect(log.filter(({ type }) => type === 'RaceLost')).not.toEqual([]);
    expect(verifyReplay(replayFor(log))).toMatchObject({ ok: true });
  });
});

describe('an unfinished replay', () => {
  const unfinished = () => structuredClone(replayFor(LOG.slice(0, -5)));

  it('is checked without its seed, and says so', async () => {
    expect(await verdictOn(unfinished())).toMatchObject({ ok: true, complete: false, hands: 1 });
    expect(await verdictOn(replayFor(LOG.slice(0, 20)))).toMatchObject({ ok: true, events: 0 });
  });

  it('must still have whole decks, right scores and all its hands', async () => {
    const dealt = indexOf('HandDealt');
    const twoOfOne = (events) => (events[dealt].layouts[1].stock[0] = events[dealt].layouts[1].stock[1]);
    expect(await tampered(twoOfOne, unfinished())).toMatchObject(failure(dealt + 1, 'Seat 1 is misdealt'));
    expect(await tampered((events) => events.at(-1).scores[0].points++, unfinished())).toMatchObject(
      failure(indexOf('HandEnded') + 1, 'scores.0.points is 1, but the rules give 0'),
    );
    expect(await tampered((events) => events.pop(), unfinished())).toMatchObject({ code: 'cut_short' });
  });
});

describe('a tampered replay', () => {
  it('fails on a seed that was not committed to, and on a stacked deck', async () => {
    expect(await tampered(([created]) => (created.seed = 'other'))).toMatchObject(failure(1, 'commitment'));
    expect(await tampered(([created]) => delete created.seed)).toMatchObject(failure(1, 'lacks its seed'));
    const dealt = indexOf('HandDealt');
    expect(await tampered((events) => events[dealt].layouts[0].stock.reverse())).toMatchObject(
      failure(dealt + 1, 'but the shuffle gives'),
    );
  });

  it('fails on an event that is missing, repeated or after the end', async () => {
    const turn = indexOf('StockTurned');
    expect(await tampered((events) => events.splice(turn, 1))).toMatchObject(failure(turn + 1, 'missing'));
    const repeat = (events) => renumber((events.splice(turn, 0, { ...events[turn] }), events));
    expect(await tampered(repeat)).toMatchObject(failure(turn + 2, `applied before, at seq ${turn + 1}`));
    const extend = (events) => events.push({ ...events.at(-1), seq: 110 });
    expect(await tampered(extend)).toMatchObject(failure(110, 'already over'));
    expect(await tampered((events) => events.splice(50))).toMatchObject({ code: 'cut_short', seq: 51 });
  });

  it('fails on a timer that was skipped, or ran early or late', async () => {
    const reset = indexOf('StocksReset');
    const skip = (events) => {
      events.splice(reset, 2, { ...events[reset + 1], type: 'MatchPaused', by: 'host' });
      renumber(events);
    };
    expect(await tampered(skip)).toMatchObject(failure(reset + 1, 'A timer ran out 400 ms before it'));
    expect(await tampered((events) => events[reset].actedAt--)).toMatchObject(
      failure(reset + 1, 'Nothing calls'),
    );
    const late = (events) => [events[reset].actedAt++, events[reset].at++];
    expect(await tampered(late)).toMatchObject(failure(reset + 1, 'A timer ran out 1 ms'));
  });

  it('fails on a stamp that the link does not allow', async () => {
    const race = indexOf('RaceLost');
    const changed = (fields: object) => tampered((events) => Object.assign(events[race], fields));
    const { actedAt } = LOG[race];
    expect(await changed({ actedAt: actedAt - 1 })).toMatchObject(
      failure(race + 1, '1 ms earlier than its claim'),
    );
    expect(await changed({ allowanceMs: 251 })).toMatchObject(failure(race + 1, 'allowance of 251'));
    expect(await changed({ rttMs: null })).toMatchObject(failure(race + 1, 'allowance of 214'));
    expect(await changed({ receivedAt: actedAt - 1 })).toMatchObject(
      failure(race + 1, 'after it was received'),
    );
  });

  it('fails on a summary that the events do not give', async () => {
    expect(await tampered((_, match) => (match.winners = [2]))).toMatchObject(
      failure(null, 'match.winners.0 is 2, but the events give 0'),
    );
    expect(await tampered((_, match) => (match.rated = true))).toMatchObject(failure(null, 'match.rated'));
  });

  function* leavesOf(value: unknown, path: string[] = []): Generator<string[]> {
    if (typeof value !== 'object' || value === null) return yield path;
    // The first item of a list stands for the rest.
    const keys = Array.isArray(value) ? Object.keys(value).slice(0, 1) : Object.keys(value);
    for (const key of keys) yield* leavesOf(value[key], [...path, key]);
  }

  function altered(value: unknown) {
    if (typeof value === 'number') return value + (value > 1e12 ? 60_000 : 1);
    if (typeof value !== 'string') return value === null ? 1 : !value;
    return /^[A2-9TJQKX][CDHS12]$/.test(value) ? (value === '7H' ? '8H' : '7H') : `${value}x`;
  }

  it('fails on a change to any field of any event, but those that the rules take on trust', async () => {
    const unnoticed = new Set<string>();
    for (const type of new Set<string>(LOG.map((event) => event.type))) {
      const index = indexOf(type);
      for (const path of leavesOf(LOG[index])) {
        const verdict = await tampered((events) => {
          const holder = path.slice(0, -1).reduce((value, key) => value[key], events[index]);
          holder[path.at(-1)] = altered(holder[path.at(-1)]);
        });
        // Events before the change are never blamed.
        expect(verdict.ok || (verdict.seq ?? Infinity) > index).toBe(true);
        // In this lobby, the first rules and seats were replaced before they had any effect.
        const replaced = type === 'MatchCreated' && (path[0] === 'rules' || path[2] === 'nertzPileSize');
        if (verdict.ok && !replaced) unnoticed.add(path.join('.'));
      }
    }
    expect([...unnoticed]).toEqual(['commandId', 'allowanceMs', 'rttMs']);
  });
});
