import { describe, expect, it } from '@jest/globals';
import { fold } from '@nertz/domain';
import { at, type Deal, scripted } from '../../../../test/analysis/script.js';
import { host, partner, seat, server, standIn, type Step } from '../../../../test/domain/scene.js';
import { lapsesIn, lapsesOver } from './lapses.js';

/** The lapses of `p0`, whose rival plays a last Nertz card and calls at `endsAt`. */
function lapsesOf(own: Deal, steps: Step[], { endsAt = 8000, players = 'p0 p1' } = {}) {
  const deal = [
    { stock: '5C 5D 5H 5S 7C 7D', ...own },
    { nertz: 'AS', stock: 'AC' },
  ];
  const ending = [at(endsAt - 1000, seat(1).plays('AS')), at(endsAt, seat(1).calls())];
  const log = scripted({ deal, players }, ...steps, ...ending);
  const start = log.findIndex(({ type }) => type === 'HandDealt');
  const events = log.slice(start + 1, log.findIndex(({ type }) => type === 'HandEnded') + 1);
  return { log, ...lapsesIn(fold(log.slice(0, start + 1)), log[start], events)('p0') };
}
const eachSecond = (...steps: Step[]) => steps.map((step, index) => at(1100 + 1000 * index, step));
const turns = (count: number) => Array.from({ length: count }, () => seat(0).turns());

describe('a hesitation', () => {
  const aceOnTop = { nertz: '9C 2H AH' };
  const playsAt = (time: number) => [at(time, seat(0).plays('AH')), at(time + 500, seat(0).plays('2H'))];

  it('is a long wait with a good move in view, and costs what could have been done in that time', () => {
    const { log, hesitations, keyMoments, leaks } = lapsesOf(aceOnTop, playsAt(6400));
    const { seq } = log.find(({ type }) => type === 'CardPlayed');
    expect(hesitations).toMatchObject([
      {
        hand: 1,
        seq,
        ms: 6400,
        better: { type: 'play', card: 'AH' },
        sentence:
          'The Ace of hearts could have gone from the Nertz pile to a foundation, but 6.4 seconds went by without a move.',
      },
    ]);
    // Two Nertz cards are worth 6 points, and the rival often calls before they are out.
    const [{ cost }] = hesitations;
    expect(cost).toBeGreaterThan(1);
    expect(cost).toBeLessThanOrEqual(6);
    expect(keyMoments).toEqual([]);
    expect(leaks).toMatchObject([{ kind: 'hesitation', cost, count: 1, example: { seq } }]);
  });

  it('may last until the hand ends', () => {
    expect(lapsesOf(aceOnTop, []).hesitations).toMatchObject([{ ms: 8000 }]);
  });

  it('is listed if it is among the three longest, and is a leak in any case', () => {
    const cards = ['AH', '2H', '3H', '4H'] as const;
    const steps = [7000, 16_000, 24_000, 30_500].map((time, index) => at(time, seat(0).plays(cards[index])));
    const { hesitations, leaks } = lapsesOf({ nertz: '9C 4H 3H 2H AH' }, steps, { endsAt: 32_000 });
    expect(hesitations.map(({ ms }) => ms)).toEqual([9000, 8000, 7000]);
    expect(leaks).toMatchObject([{ kind: 'hesitation', count: 4 }]);
  });

  it.each([
    ['without a good move', { nertz: '9C' }, [at(6400, seat(0).turns())]],
    ['in a pause', aceOnTop, [at(500, host.pauses()), at(6000, host.resumes()), ...playsAt(6400)]],
    ['in an absence', aceOnTop, [at(500, seat(0).drops()), at(6000, seat(0).arrives()), ...playsAt(6400)]],
    ['before the server is known to be down', aceOnTop, [at(6000, server.reloads()), seat(1).arrives()]],
    ["in a stand-in's play", aceOnTop, [at(0, seat(0).leaves()), at(6400, standIn(0).plays('AH'))]],
  ] as [string, Deal, Step[]][])('is not a wait %s', (_, deal, steps) => {
    expect(lapsesOf(deal, steps).hesitations).toEqual([]);
  });

  it('is not a wait while a partner plays', () => {
    const steps = eachSecond(...Array.from({ length: 6 }, () => partner(0).turns()));
    expect(lapsesOf(aceOnTop, steps, { players: 'p0+q0 p1', endsAt: 7500 }).hesitations).toEqual([]);
  });
});

describe('a space that was not made', () => {
  it('is priced when one work pile could have gone onto another', () => {
    const { keyMoments, leaks } = lapsesOf(
      { nertz: '9C 9D', work: 'QD | KC | KD | KH' },
      eachSecond(...turns(6)),
    );
    expect(keyMoments).toMatchObject([
      {
        kind: 'work_piles',
        leak: 'space_not_made',
        better: { type: 'move', card: 'QD', pile: 1 },
        sentence: expect.stringContaining('onto the King of clubs to open a space'),
        cost: expect.closeTo(2, 0),
      },
    ]);
    expect(leaks).toMatchObject([{ kind: 'space_not_made', count: 1 }]);
  });

  it('is priced when a waste card would have taken a pile', () => {
    const deal = { nertz: '9C 9D', work: 'JC | KC | KD | KH', stock: '5C 5D 5H 5S 7C 7D 3C 3D 3S QD 8C 8D' };
    const { leaks } = lapsesOf(deal, eachSecond(...turns(2)), { endsAt: 6000 });
    const sentence = expect.stringContaining('onto the King of clubs to take another pile and open a space');
    expect(leaks).toMatchObject([{ kind: 'space_not_made', example: { better: { card: 'QD' }, sentence } }]);
  });
});

describe('one miss', () => {
  it('fills one key moment, though its card was turned past in each pass', () => {
    const { keyMoments, leaks } = lapsesOf(
      { nertz: '9C 3H 2H', stock: '5C 5D 5H AH 7C 7D' },
      eachSecond(...turns(5)),
    );
    expect(keyMoments).toMatchObject([{ better: { card: 'AH' } }]);
    expect(leaks).toMatchObject([{ kind: 'turned_past', count: 2 }]);
  });

  it("fills one of a match's key moments, where the same card in another hand is another miss", () => {
    const { keyMoments } = lapsesOf({ nertz: '9C AH' }, eachSecond(...turns(6)));
    const [moment] = keyMoments;
    const later = [1, 2].map((hand) => ({ ...moment, hand, seq: moment.seq + 100 * hand }));
    const over = lapsesOver([{ keyMoments: [moment, ...later], hesitations: [], leaks: [] }]);
    expect(over.keyMoments).toEqual([moment, later[1]]);
  });

  it('runs on when its card can first be built and later be played', () => {
    const deal = { nertz: '9C', work: '2H | 3C | KD | KH', stock: '5C 5D 5H AH 7C 7D 8C 8D 8H' };
    const steps = [...turns(2), seat(0).plays('AH'), ...turns(3)];
    const { leaks } = lapsesOf(deal, eachSecond(...steps));
    expect(leaks).toMatchObject([{ kind: 'space_not_made', count: 1 }]);
  });

  it('alone bears the cost of a turn that also kept another card waiting', () => {
    const deal = { nertz: '9C 2H', work: '2C | KD | KH | KS', stock: '5C 5D 5H AC AH 7D' };
    const steps = eachSecond(...turns(1), seat(0).plays('AC'), ...turns(1), seat(0).plays('2C'));
    expect(lapsesOf(deal, steps, { endsAt: 6000 }).leaks).toMatchObject([{ kind: 'turned_past', count: 1 }]);
  });
});
