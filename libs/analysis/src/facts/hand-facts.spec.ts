import { describe, expect, it } from '@jest/globals';
import type { MatchEvent } from '@nertz/domain';
import { at, scripted } from '../../../../test/analysis/script.js';
import { simulated } from '../../../../test/analysis/simulated.js';
import { clock, host, matchPlan, partner, seat, server, standIn } from '../../../../test/domain/scene.js';
import { handFacts } from './hand-facts.js';
import { measuresOf } from './measures.js';
import { histogramOf, reactionFrom, reactionOf } from './reactions.js';

const factsOf = (log: MatchEvent[], id: string) =>
  handFacts(log)[0].players.filter(({ playerId }) => playerId === id);
const measures = (log: MatchEvent[], id: string) => measuresOf(factsOf(log, id));

/** Seat 1 ends the hand without opening anything to seat 0. */
const CALLER = { nertz: 'QD' };
const endsAt = (time: number) => [seat(1).moves('QD', 0, { at: time }), seat(1).calls({ at: time })];

describe('a whole hand', () => {
  const log = scripted(
    {
      rules: { countdownMs: 3000, turnCount: 1 },
      deal: [
        { nertz: '3H QD AH', work: 'KC | KD | KH | 2H', stock: 'AS JC AD' },
        { nertz: '9C 3H', work: 'KC | KD | KH | KS' },
      ],
    },
    seat(0).plays('AH', { at: 3400 }), // 400 ms after the start
    seat(0).moves('QD', 0, { at: 4400 }), // 1000 ms after it showed
    seat(0).plays('2H', { at: 5400 }), // 2000 ms after the Ace
    seat(0).turns({ at: 5500 }), // shows AD
    seat(0).plays('3H', { at: 6000 }), // 600 ms after the 2
    seat(1).plays('3H', { at: 6040 }),
    seat(0).plays('AD', { at: 6300 }), // 800 ms after it showed
    seat(0).calls({ at: 7000 }),
  );

  it("gives every one of the caller's figures", () => {
    expect(measures(log, 'p0')).toEqual({
      points: 4,
      cardsLeft: 0,
      cardsPlayed: 4,
      playedFromNertz: 2,
      playedFromWaste: 1,
      playedFromWork: 1,
      nertzCleared: 3,
      calls: 1,
      racesWon: 1,
      racesLost: 0,
      actions: 6,
      turns: 1,
      standInActions: 0,
      playMs: 4000,
      idleMs: 0,
      nertzChances: 3,
      nertzDelayed: 0,
      nertzMissed: 0,
      nertzWaitMs: 400 + 1000 + 600,
      spacesFilled: 0,
      spacesWasted: 0,
      lowCards: 3,
      lowCardsLate: 0,
      lowCardWaitMs: 400 + 2000 + 800,
      turnedPast: 0,
      actionsPerMinute: 90,
      turnShare: 0.167,
      idleShare: 0,
      meanNertzWaitMs: 667,
      meanLowCardWaitMs: 1067,
      reactionMedianMs: (600 + 800) / 2,
      reactionP90Ms: 800 + 0.7 * (2000 - 800),
    });
  });

  it('does not call a lost race a miss', () => {
    expect(measures(log, 'p1')).toMatchObject({
      points: -4,
      cardsLeft: 2,
      racesLost: 1,
      nertzChances: 0,
      actions: 0,
      idleMs: 4000 - 3000,
      turnShare: null,
      reactionMedianMs: null,
    });
  });

  it('follows the Nertz piles, in time of play', () => {
    const [{ playMs, nertzPiles }] = handFacts(log);
    expect(playMs).toBe(4000);
    expect(nertzPiles.map((pile) => pile.map(({ ms, count }) => `${ms}:${count}`).join(' '))).toEqual([
      '0:3 400:2 1400:1 3000:0',
      '0:2',
    ]);
  });
});

describe('the classic advice', () => {
  it('counts a Nertz card as delayed after three other actions, and as missed if it never moves', () => {
    const turns = [seat(0).turns({ at: 100 }), seat(0).turns({ at: 200 }), seat(0).turns({ at: 300 })];
    const log = scripted(
      { deal: [{ nertz: '9C QH QD', stock: 'AS JC JD' }, CALLER], rules: { turnCount: 1 } },
      ...turns,
      seat(0).moves('QD', 0, { at: 400 }),
      ...endsAt(3400),
    );
    expect(measures(log, 'p0')).toMatchObject({
      nertzChances: 2,
      nertzDelayed: 1,
      nertzMissed: 1,
      nertzWaitMs: 400 + 3000,
    });
  });

  it('does not count a chance that the end of the hand cut short', () => {
    const log = scripted({ deal: [{ nertz: 'AH' }, CALLER] }, ...endsAt(2999));
    expect(measures(log, 'p0')).toMatchObject({ nertzChances: 0, lowCards: 0 });
  });

  it('counts a space that goes to a waste card, and an Ace that is left', () => {
    const log = scripted(
      {
        deal: [{ nertz: '9C 7D', work: 'KC | AH | - | -', stock: 'AS 5C' }, CALLER],
        rules: { turnCount: 1 },
      },
      seat(0).turns({ at: 100 }),
      seat(0).moves('5C', 2, { at: 200 }),
      seat(0).moves('7D', 3, { at: 300 }),
      ...endsAt(5000),
    );
    expect(measures(log, 'p0')).toMatchObject({
      spacesFilled: 2,
      spacesWasted: 1,
      lowCards: 1,
      lowCardsLate: 1,
      lowCardWaitMs: 5000,
      idleMs: 5000 - 300 - 3000,
    });
  });

  it.each([
    [999, 1],
    [1000, 2],
  ])(
    "counts a card turned past, but not just after a rival's play opened it (%i ms)",
    (laterMs, turnedPast) => {
      const log = scripted(
        { deal: [{ stock: 'AS JC 2H AD' }, { nertz: 'QD AH' }], rules: { turnCount: 1 } },
        seat(0).turns({ at: 100 }),
        seat(0).turns({ at: 200 }),
        seat(1).plays('AH', { at: 300 }),
        seat(0).turns({ at: 300 + laterMs }),
        ...endsAt(2000),
      );
      expect(measures(log, 'p0').turnedPast).toBe(turnedPast);
    },
  );

  it('does not call it idling to wait on a vote', () => {
    const log = scripted({ deal: [{}, CALLER] }, at(3500, seat(0).votes()), ...endsAt(60_000));
    expect(measures(log, 'p0')).toMatchObject({ idleMs: 500, playMs: 60_000 });
  });

  it('leaves a joker to its owner', () => {
    const log = scripted({ deal: [{ nertz: 'X1' }, CALLER], rules: { jokers: true } }, ...endsAt(9000));
    expect(measures(log, 'p0')).toMatchObject({ nertzChances: 0, lowCards: 0 });
  });
});

describe('time of play', () => {
  it('leaves out a pause and both countdowns', () => {
    const log = scripted(
      { deal: [{ nertz: '9C AH' }, CALLER], rules: { countdownMs: 3000 } },
      host.pauses({ at: 3200 }),
      host.resumes({ at: 50_000 }),
      seat(0).plays('AH', { at: 53_300 }),
      ...endsAt(54_000),
    );
    expect(measures(log, 'p0')).toMatchObject({ reactionMedianMs: 200 + 300, playMs: 200 + 1000, idleMs: 0 });
  });

  it('leaves out the time that the server was down', () => {
    const log = scripted(
      { deal: [{ nertz: '9C AH' }, CALLER] },
      seat(0).turns({ at: 200 }),
      server.reloads({ at: 60_000 }),
      at(61_000, seat(0).arrives()),
      seat(0).plays('AH', { at: 61_300 }),
      ...endsAt(62_000),
    );
    expect(measures(log, 'p0')).toMatchObject({ reactionMedianMs: 200 + 300, playMs: 200 + 1000 });
  });
});

describe('credit', () => {
  it("gives a player the seat's points, but none of a stand-in's moves, races or time", () => {
    const log = scripted(
      { deal: [{ nertz: '2H AH' }, { nertz: '2H' }] },
      at(500, seat(0).leaves()),
      clock.reaches(10_000),
      standIn(0).plays('AH'),
      standIn(0).plays('2H'),
      seat(1).plays('2H'),
      standIn(0).calls(),
    );
    expect(measures(log, 'p0')).toMatchObject({
      points: 2,
      standInActions: 2,
      actions: 0,
      cardsPlayed: 0,
      calls: 0,
      racesWon: 0,
      nertzChances: 0,
      playMs: 500,
      idleMs: 0,
      reactionMedianMs: null,
    });
    expect(measures(log, 'p1').racesLost).toBe(1);
  });

  it('gives partners their own moves, and does not make them rivals', () => {
    const log = scripted(
      { players: 'p0+q0 p1 hard', deal: [{ nertz: '3H 2H AH' }] },
      seat(0).plays('AH', { at: 100 }),
      partner(0).plays('2H', { at: 5100 }),
      partner(0).plays('3H', { at: 5200 }),
      partner(0).calls(),
    );
    expect(measures(log, 'p0')).toMatchObject({ points: 3, cardsPlayed: 1, calls: 0, nertzMissed: 0 });
    expect(measures(log, 'q0')).toMatchObject({ points: 3, cardsPlayed: 2, calls: 1, nertzDelayed: 1 });
    expect(factsOf(log, 'p0')).toMatchObject([{ opponents: ['hard', 'p1'], humanRivals: true }]);
    expect(factsOf(log, 'bot-1')).toMatchObject([{ seat: 2, bot: 'hard', opponents: ['p0', 'p1', 'q0'] }]);
  });
});

it("needs none of the earlier hands' moves", () => {
  const log = simulated(matchPlan('p0 hard', { rules: { maxHands: 2 } }), []);
  const dealt = log.findLastIndex(({ type }) => type === 'HandDealt');
  const outline = log.filter((event, index) => index > dealt || !/^(Card|Stock[TR])/.test(event.type));
  const whole = handFacts(log);
  expect(whole).toHaveLength(2);
  expect(handFacts(outline, 2)).toEqual([whole[1]]);
});

describe('reaction histograms', () => {
  it('spread times evenly within a bucket', () => {
    const times = [...Array<number>(4).fill(250), ...Array<number>(6).fill(1100)];
    expect(reactionFrom(histogramOf(times))).toEqual({
      reactionMedianMs: Math.round(1000 + 200 * (1 / 6)),
      reactionP90Ms: Math.round(1000 + 200 * (5 / 6)),
    });
  });

  it('stay close to the exact percentiles, and hold any time', () => {
    const times = Array.from({ length: 500 }, (_, index) => Math.round(200 * 1.008 ** index));
    const [near, exact] = [reactionFrom(histogramOf(times)), reactionOf(times)];
    expect(Number(near.reactionMedianMs) / Number(exact.reactionMedianMs)).toBeCloseTo(1, 1);
    expect(Number(near.reactionP90Ms) / Number(exact.reactionP90Ms)).toBeCloseTo(1, 1);
    expect(histogramOf([1e9]).at(-1)).toBe(1);
  });
});
