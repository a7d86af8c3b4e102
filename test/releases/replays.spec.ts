import { describe, expect, it } from '@jest/globals';
import { readReplay, verifyReplay } from '@nertz/analysis/verify';
import {
  evolveView,
  fold,
  foldView,
  upgradeView,
  PRESETS,
  toLive,
  totalsOf,
  unratedReason,
} from '@nertz/domain';
import { runNertz } from '../e2e/process.js';
import { RELEASES } from './releases.js';

describe.each(RELEASES)('the saved replays of release $number', ({ path, json, matches }) => {
  it('verify, as JSON and as NDJSON', async () => {
    const files = ['finished.json', 'finished.ndjson', 'unfinished.json', 'unfinished.ndjson'];
    const { code, stdout, stderr } = await runNertz([
      'verify',
      ...files.map((name) => path(`replays/${name}`)),
    ]);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    const verdictOn = (id, name, verdict) => {
      const { match, events } = json(`replays/${name}.json`);
      const totals = match.totals.join(', ');
      return expect.stringMatching(
        `^match ${id}: ${verdict}: .* ${events.length} events, .* totals ${totals}`,
      );
    };
    const finished = verdictOn(matches.finished, 'finished', 'sound');
    const unfinished = verdictOn(matches.paused, 'unfinished', 'sound so far');
    expect(stdout.split('\n').slice(0, 4)).toEqual([finished, finished, unfinished, unfinished]);
  });

  it('verify and are still rated without any one rule, as if it were newer than the match', async () => {
    const { match } = json('replays/finished.json');
    expect(match.rated).toBe(true);
    const keys = Object.keys(match.rules).filter((key) => match.rules[key] === PRESETS.standard[key]);
    expect(keys.length).toBeGreaterThan(10);
    for (const key of keys) {
      const older = json('replays/finished.json');
      for (const { rules = {} } of [older.match, ...older.events]) delete rules[key];
      for (const replay of [older, await readReplay(JSON.stringify(older))])
        expect([key, verifyReplay(replay)]).toMatchObject([key, { ok: true, complete: true }]);
      expect([key, unratedReason(fold(older.events))]).toEqual([key, null]);
      expect(foldView(older.events.map(toLive)).rules).toMatchObject(match.rules);
    }
  });

  it("evolve a view that the release's own server gave", () => {
    const { events } = json('replays/finished.json');
    const answer = json('answers.json.gz').find((each) => each.path.endsWith('/view?seq=60'));
    const view = events
      .slice(60)
      .map(toLive)
      .reduce(evolveView, upgradeView(JSON.parse(answer.text)));
    expect(totalsOf(view)).toEqual(events.at(-1).totals);
  });

  it('fold to the same result in nertz/domain', () => {
    const { match, events } = json('replays/finished.json');
    const { view } = fold(events);
    expect(view).toMatchObject({ status: 'finished', winners: match.winners, rules: match.rules });
    expect(totalsOf(view)).toEqual(match.totals);
  });
});
