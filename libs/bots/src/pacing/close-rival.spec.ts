import { expect, it } from '@jest/globals';
import { PRESETS } from '@nertz/domain';
import { closeRival, PACES } from './close-rival.js';

const after = (level, pace, leadPerHand, hands = 8) =>
  closeRival({ rivals: [{ level, pace }], lead: leadPerHand * hands, hands, rules: PRESETS.standard });

it('keeps the rival of a close match', () => {
  expect(after('easy', 1, 2)).toEqual({ level: 'easy', pace: 1 });
  expect(after('hard', PACES.relaxed, -1)).toEqual({ level: 'hard', pace: PACES.relaxed });
});

it('offers a stronger rival after a wide win, and a slower one after a heavy loss', () => {
  expect(after('easy', 1, 21)).toEqual({ level: 'medium', pace: 1 });
  expect(after('easy', 1, -11)).toEqual({ level: 'easy', pace: PACES.relaxed });
  expect(after('easy', 1, -25)).toEqual({ level: 'easy', pace: PACES.gentle });
  expect(after('expert', 1, 30)).toEqual({ level: 'expert', pace: PACES.frantic });
});

it('makes less of one hand than of many', () => {
  expect(after('easy', 1, -9, 1)).toEqual({ level: 'easy', pace: 1 });
  expect(after('easy', 1, -9, 8)).toEqual({ level: 'easy', pace: PACES.relaxed });
});
