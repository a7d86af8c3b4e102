import { describe, expect, it } from '@jest/globals';
import { type Strategy, suggest } from '@nertz/bots';
import { fold, isLegal, type MatchEvent } from '@nertz/domain';
import { reportSchema } from '@nertz/protocol';
import { at, type Deal, scripted } from '../../../../test/analysis/script.js';
import { simulated } from '../../../../test/analysis/simulated.js';
import { matchPlan, partner, seat, standIn, type Step } from '../../../../test/domain/scene.js';
import { replayV1 } from '../../../../test/formats/v1.js';
import { handReport } from './hand-report.js';
import { matchReport } from './match-report.js';
import { racesIn } from './races.js';

const handsOf = (log: MatchEvent[]) =>
  log.filter(({ type }) => type === 'HandEnded').map(({ seq }) => handReport(log.slice(0, seq)));
const reportOn = (log: MatchEvent[]) => matchReport('match', handsOf(log));
const momentsIn = (log: MatchEvent[]) => reportOn(log).players.flatMap(({ keyMoments }) => keyMoments);

describe('a scripted hand', () => {
  // Seat 1 is two moves from its call, and seat 0 has a Nertz Ace and nothing else that moves.
  const deal: Deal[] = [
    { nertz: '9C 9D AH', stock: '5C 5D 5H 5S 7C 7D' },
    { nertz: 'AS', stock: 'AC' },
  ];
  const rivalGoesOut = [at(5000, seat(1).plays('AS')), at(6000, seat(1).calls())];
  const dawdles = (player = seat(0)) => [1100, 2000, 3000, 4000].map((time) => at(time, player.turns()));
  const hand = (steps: Step[], players?: string) => scripted({ deal, players }, ...steps, ...rivalGoesOut);

  it('costs a Nertz Ace that was left 3 points: 1 not won and 2 lost', () => {
    const log = hand(dawdles());
    const { seq } = log.find(({ type }) => type === 'StockTurned');
    const [moment, ...others] = momentsIn(log);
    expect(others).toEqual([]);
    expect(moment).toMatchObject({
      hand: 1,
      seq,
      playerId: 'p0',
      kind: 'nertz_card',
      made: { type: 'turn' },
      better: { type: 'play', card: 'AH' },
      sentence:
        'The Ace of hearts could have gone from the Nertz pile to a foundation, but it was left for 4 actions.',
    });
    // In a few rollouts the rival is slow enough for the Ace to be played after all.
    expect(moment.cost).toBeGreaterThan(2.5);
    expect(moment.cost).toBeLessThanOrEqual(3);
  });

  it('splits points into deal and play, and follows the Nertz pile', () => {
    const [own, rival] = reportOn(hand(dawdles())).hands[0].seats;
    // Equal bots nearly always play the Ace before the rival's second move, and so score 1 - 2 * 2.
    const near = (value: number) => expect.closeTo(value, 0.5);
    expect(own).toMatchObject({ points: -6, deal: near(-3), play: near(-3), luck: near(-2) });
    expect(rival).toMatchObject({ points: 1, deal: 1, play: 0, luck: near(2), margin: 0, total: 1 });
    expect(rival.nertzPile).toEqual([
      { ms: 0, count: 1 },
      { ms: 5000, count: 0 },
    ]);
  });

  it('says nothing of a play made at once', () => {
    expect(momentsIn(hand([at(500, seat(0).plays('AH')), ...dawdles()]))).toEqual([]);
  });

  it('blames the partner who turned, and nobody for a stand-in', () => {
    expect(momentsIn(hand(dawdles(partner(0)), 'p0+q0 p1'))).toMatchObject([{ playerId: 'q0' }]);
    expect(momentsIn(hand([at(0, seat(0).leaves()), ...dawdles(standIn(0))]))).toEqual([]);
  });

  it('does not blame a turn made before the card had shown', () => {
    const log = hand(dawdles());
    const slow = log.map((event) => (event.type === 'HandDealt' ? { ...event, at: 4500 } : event));
    expect(momentsIn(slow)).toEqual([]);
  });

  it('names a space spent on a waste card', () => {
    const spacious = [{ nertz: '9C 9D', work: 'AD | KD | KH | KS', stock: '5C 5D 5H' }, deal[1]];
    const steps = [seat(0).plays('AD'), seat(0).turns(), seat(0).moves('5C', 0)];
    const moments = momentsIn(scripted({ deal: spacious }, ...steps, ...rivalGoesOut));
    expect(moments.find(({ kind }) => kind === 'space')).toMatchObject({
      better: { type: 'move', card: '9D', pile: 0 },
      sentence:
        'A space was spent on the 5 of clubs from the waste while the 9 of diamonds waited on the Nertz pile.',
      cost: 2,
      margin: 0,
    });
  });

  it('judges a choice alike wherever the unseen cards really lay', () => {
    const costWith = (nertz: string, stock: string) =>
      momentsIn(scripted({ deal: [{ nertz, stock }, deal[1]] }, ...dawdles().slice(0, 1), ...rivalGoesOut));
    const lucky = costWith('3H 2H AH', '9C 9D 5H 5S 7C 7D');
    expect(lucky).toHaveLength(1);
    expect(costWith('9C 9D AH', '3H 2H 5H 5S 7C 7D')).toEqual(lucky);
  });
});

describe('a race', () => {
  const { events } = replayV1();
  const [won, lost] = events.slice(39, 41);

  it("has both sides' timings", () => {
    const timings = ({ seq, seat, playerId, actedAt, receivedAt, claimedAt, rttMs, allowanceMs }) =>
      ({ seq, seat, playerId, actedAt, receivedAt, claimedAt, rttMs, allowanceMs, standIn: false }) as const;
    expect(racesIn(events)).toEqual([
      {
        card: '2C',
        foundation: won.foundation,
        winner: timings(won),
        loser: timings(lost),
        marginMs: 78,
        arrivalWouldDiffer: false,
      },
    ]);
  });

  it("is marked when the loser's play arrived first", () => {
    expect(racesIn([won, { ...lost, receivedAt: won.receivedAt - 1 }])).toMatchObject([
      { arrivalWouldDiffer: true },
    ]);
  });
});

describe('a match of bots', () => {
  const ignoresNertz: Strategy = ({ view, seat: own, stalled }) => {
    const layout = view.seats[own];
    const blind = { ...layout, nertz: { ...layout.nertz, top: null } };
    return suggest(stalled ? view : { ...view, seats: view.seats.with(own, blind) }, own);
  };
  const log = simulated(matchPlan('p0 p1', { rules: { maxHands: 2 } }), [
    { strategy: ignoresNertz },
    { level: 'expert' },
  ]);
  const report = reportOn(log);
  const [careless, expert] = report.players;
  const aboutNertz = ({ keyMoments }) =>
    keyMoments.filter(({ kind }) => kind === 'nertz_card' || kind === 'space');

  it('tells the one that ignores its Nertz pile so, and not the expert', () => {
    expect(careless.keyMoments[0]).toMatchObject({
      kind: 'nertz_card',
      sentence: expect.stringContaining('from the Nertz pile'),
    });
    expect(aboutNertz(expert)).toEqual([]);
  });

  it('offers only legal moves, at a cost beyond noise', () => {
    for (const moment of report.hands.flatMap(({ players }) =>
      players.flatMap(({ keyMoments }) => keyMoments),
    )) {
      const { view } = fold(log.slice(0, moment.seq - 1));
      expect(moment.better.type === 'call' || isLegal(view, moment.seat, moment.better)).toBe(true);
      expect(moment.cost).toBeGreaterThan(moment.margin);
    }
  });

  it('adds its hands up', () => {
    expect(reportSchema.parse(report)).toEqual(report);
    expect(report.seats.map(({ points }) => points)).toEqual(fold(log).view.seats.map(({ total }) => total));
    const turns = log.filter(
      (event) => event.type.startsWith('Stock') && 'seat' in event && event.seat === 0,
    );
    expect(careless.measures.turns).toBe(turns.length);
    const costs = report.hands.flatMap(({ players }) => players[0].keyMoments.map(({ cost }) => cost));
    const counted = (leaks) => leaks.reduce((sum, { count }) => sum + count, 0);
    expect(counted(careless.leaks)).toBe(counted(report.hands.flatMap(({ players }) => players[0].leaks)));
    expect(careless.keyMoments.map(({ cost }) => cost)).toEqual(costs.sort((a, b) => b - a).slice(0, 3));
  });

  it('is the same without the seed', () => {
    const unseeded = log.map((event) => ('seed' in event ? { ...event, seed: '' } : event));
    const [first] = report.hands;
    expect(handReport(unseeded.slice(0, first.endedSeq)).report).toEqual(first);
  });
});
