import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { readReplay } from '@nertz/analysis/verify';
import { evolve, fold } from '@nertz/domain';
import { replayOf, summarize } from '@nertz/protocol';
import { simulated } from '../../../../test/analysis/simulated.js';
import { Timeline } from './timeline.js';

const bot = { places: [{ kind: 'bot', level: 'medium' }] };
const plan = {
  matchId: 'm',
  hostId: 'h',
  seed: 'reel',
  seeded: true,
  rules: { maxHands: 2 },
  seats: [bot, bot, bot],
};
const log = simulated(plan, [{}, {}, {}]);
const timelineOf = (events) => new Timeline(replayOf({ ...summarize(fold(events)), code: 'CODE' }, events));
const timeline = timelineOf(log);
const eventsOf = (type) => log.filter((event) => event.type === type);

describe('a timeline', () => {
  it('gives the table and its hidden piles at every event, in any order', () => {
    const states = [fold(log.slice(0, 1))];
    for (const event of log.slice(1)) states.push(evolve(states.at(-1), event));
    for (const folded of states.toReversed()) {
      const shown = timeline.stateAt(folded.view.seq);
      expect(JSON.stringify([shown.view, shown.piles])).toBe(JSON.stringify([folded.view, folded.piles]));
    }
  });

  it('spans each hand from its deal to its end', () => {
    const types = timeline.hands.map(({ first, last }) => [
      timeline.frame(first).event.type,
      timeline.frame(last).event.type,
    ]);
    expect(types).toEqual([
      ['HandDealt', 'HandEnded'],
      ['HandDealt', 'MatchEnded'],
    ]);
  });

  it('times each hand from the end of its countdown', () => {
    const lengths = eventsOf('HandEnded').map(
      ({ actedAt }, hand) => actedAt - eventsOf('HandDealt')[hand].startsAt,
    );
    expect(timeline.hands.map(({ last }) => timeline.frame(last).ms)).toEqual(lengths);
  });

  it('finds the results of a released replay, which lists none', async () => {
    const replay = await readReplay(new Blob([readFileSync('test/formats/v1/replay.json')]).stream());
    expect(replay.match.results).toEqual([]);
    expect(new Timeline(replay).ending.results[0]).toMatchObject({ seat: 0, outcome: 'won' });
  });

  it('takes a seq outside the match to its nearer end', () => {
    expect([timeline.indexAt(0), timeline.indexAt(1e9)]).toEqual([0, timeline.frames.length - 1]);
  });

  it('holds only the finished hands of a match in play', () => {
    const [first] = eventsOf('HandEnded');
    expect(timelineOf(log.slice(0, first.seq - 1)).frames).toEqual([]);
    expect(timelineOf(log.slice(0, first.seq + 20)).hands).toHaveLength(1);
  });
});
