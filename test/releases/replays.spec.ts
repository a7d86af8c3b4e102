import { describe, expect, it } from '@jest/globals';
import { fold, totalsOf } from '@nertz/domain';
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

  it('fold to the same result in nertz/domain', () => {
    const { match, events } = json('replays/finished.json');
    const { view } = fold(events);
    expect(view).toMatchObject({ status: 'finished', winners: match.winners, rules: match.rules });
    expect(totalsOf(view)).toEqual(match.totals);
  });
});
