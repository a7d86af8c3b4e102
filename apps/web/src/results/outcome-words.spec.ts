import { describe, expect, it } from '@jest/globals';
import { fold } from '@nertz/domain';
import { summarize } from '@nertz/protocol';
import { simulated } from '../../../../test/analysis/simulated.js';
import { endingLine, headlineOf, ratingLine, winningSeats } from './outcome-words.js';

/** Each seat is its total, then its players: a name with an outcome, or "Bot". */
function ended(...seats) {
  const placesAt = ([, ...players]) => players.map((text) => text.split(' '));
  return {
    endReason: 'host',
    handsPlayed: 1,
    totals: seats.map(([total]) => total),
    seats: seats.map((seat) => ({
      players: placesAt(seat).map(([name]) => ({ id: name, name, bot: name === 'Bot' ? 'easy' : null })),
    })),
    results: seats.flatMap((each, seat) =>
      placesAt(each).flatMap(([playerId, outcome]) => (outcome ? { playerId, seat, outcome } : [])),
    ),
  };
}

describe('the words for an ending', () => {
  it.each([
    ['Bot wins · Ada gave up', ended([9, 'Ada gave_up'], [5, 'Bot'], [1, 'Ben lost'])],
    ['Ada and Bot share the win', ended([5, 'Ada won'], [5, 'Bot'])],
    ['Ada & Ben win', ended([5, 'Ada won', 'Ben won'], [1, 'Bot'])],
    ['Ada wins · Ben gave up', ended([5, 'Ada won', 'Ben gave_up'], [1, 'Bot'])],
    ['Nobody wins', ended([9, 'Ada void'], [5, 'Bot'], [1, 'Ben lost'])],
    ['Nobody wins', { ...ended([0, 'Ada void'], [0, 'Bot']), handsPlayed: 0 }],
    ['The match was abandoned', { ...ended([0, 'Ada void'], [5, 'Bot']), endReason: 'abandoned' }],
  ])('are "%s"', (words, ending) => {
    expect(endingLine(ending)).toBe(words);
  });

  it('do not give a player who gave up their partner’s win', () => {
    const ending = ended([5, 'Ada won', 'Ben gave_up'], [1, 'Bot']);
    expect(winningSeats(ending)).toEqual([0]);
    expect(ending.results.map((own) => headlineOf(ending, own))).toEqual([
      ['You win!'],
      ['You gave up', 'Ada wins'],
    ]);
  });
});

describe('the words for a rating', () => {
  const match = ended([5, 'Ada won'], [1, 'Bot']);
  const changed = (change) => [{ playerId: 'Ada', rating: 1200, change }];

  it.each([
    ['Rating −12, to 1200.', changed(-12), 2, 'A player who gives up cannot gain.'],
    ['Rating unchanged. Beating rivals who are rated far lower gains nothing.', changed(0), 1, null],
    ['Rating unchanged. Last place cannot gain.', changed(0), 2, null],
    [
      'Rating unchanged. The player missed the first hand.',
      changed(0),
      1,
      'The player missed the first hand.',
    ],
    ['The rating is being worked out.', null, 1, null],
    ['Not rated. No hand was finished.', null, null, 'No hand was finished.'],
  ])('are "%s"', (words, ratingChanges, rank, unratedReason) => {
    expect(ratingLine({ ...match, ratingChanges }, { playerId: 'Ada', rank, unratedReason })).toBe(words);
  });

  it.each([
    ['The match has house rules.', { rules: { maxHands: 1 } }],
    ['This was a short match.', { rules: { nertzPileSize: 7, targetScore: 10 } }],
    ['The match is to fewer than 25 points.', { rules: { targetScore: 5 } }],
  ])('name no setting of the API: "%s"', (words, settings) => {
    const ada = { kind: 'player', account: { id: 'ada', name: 'Ada', kind: 'human' } };
    const seats = [{ places: [ada] }, { places: [{ kind: 'bot', level: 'medium' }] }];
    const plan = { matchId: 'm', hostId: 'ada', seed: 'words', seeded: false, seats, ...settings };
    const summary = summarize(fold(simulated(plan, [{ level: 'medium' }, {}])));
    expect(ratingLine({ ...summary, ratingChanges: [] }, summary.results[0])).toBe(`Not rated. ${words}`);
  });
});
