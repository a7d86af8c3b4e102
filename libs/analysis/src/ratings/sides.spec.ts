import { describe, expect, it } from '@jest/globals';
import { ABANDON_AFTER_MS } from '@nertz/domain';
import { scripted } from '../../../../test/analysis/script.js';
import {
  clock,
  controlsOf,
  host,
  player,
  seat,
  seatPlan,
  standIn,
  type Step,
} from '../../../../test/domain/scene.js';
import { finishOf } from '../facts/finish.js';
import { resultsOf } from '../facts/results.js';
import { sidesOf } from './sides.js';

/** The first hand gives seat 0 one point if it plays, and leaves seats 1 and 2 at -2 and -4. */
const deal = [{ nertz: 'AH' }, { nertz: '9C' }, { nertz: '9C 9D' }];
const winsHand = (who = seat(0)) => [seat(1).turns(), who.plays('AH'), who.calls()];
const ONE_HAND = { maxHands: 1 };

function outcome(plan: Parameters<typeof scripted>[0], ...steps: Step[]) {
  const finish = finishOf(scripted({ players: 'p0 p1 hard', deal, ...plan }, ...steps));
  const ranks = sidesOf(finish).map(({ members, rank }) => [members.map(({ id }) => id).join('+'), rank]);
  const results = Object.fromEntries(resultsOf(finish).map((result) => [result.playerId, result]));
  return { ranks: Object.fromEntries(ranks), results };
}

it('ranks seats by their totals, and partners as one', () => {
  const { ranks, results } = outcome({ players: 'p0+q0 p1 hard', rules: ONE_HAND }, ...winsHand());
  expect(ranks).toEqual({ 'p0+q0': 1, p1: 2, 'bot-1': 3 });
  expect(results).toMatchObject({
    q0: { rank: 1, won: true, aheadOf: ['hard', 'p1'], behind: [] },
    p1: { rank: 2, won: false, aheadOf: ['hard'], behind: ['p0', 'q0'] },
  });
});

describe('last place goes to', () => {
  it('a player who resigns, though the seat wins, and not to their partner', () => {
    const steps = [seat(0).turns(), seat(0).resigns(), ...winsHand(player('q0'))];
    const { ranks, results } = outcome({ players: 'p0+q0 p1 hard', rules: ONE_HAND }, ...steps);
    expect(ranks).toEqual({ q0: 1, p1: 2, 'bot-1': 3, p0: 4 });
    expect(results).toMatchObject({ p0: { won: false, rank: 3 }, q0: { won: true } });
  });

  it('a player whose stand-in made most of their moves, but not half', () => {
    const away = [seat(0).leaves(), ...winsHand(standIn(0))];
    expect(outcome({ rules: ONE_HAND }, ...away).ranks).toEqual({ p1: 1, 'bot-1': 2, p0: 3 });
    expect(outcome({ rules: ONE_HAND }, seat(0).turns(), ...away).ranks.p0).toBe(1);
  });

  it('those who abandon a match', () => {
    const steps = [...winsHand(), seat(0).leaves(), seat(1).leaves(), clock.runs(ABANDON_AFTER_MS)];
    expect(outcome({}, ...steps).ranks).toEqual({ 'bot-1': 1, p0: 2, p1: 2 });
  });
});

describe('a host', () => {
  it('who ends the match while ahead ranks last, with their partner', () => {
    const steps = [...winsHand(), controlsOf('p0').ends()];
    const { ranks } = outcome({ players: 'p0+q0 p1 hard', hostId: 'p0' }, ...steps);
    expect(ranks).toEqual({ p1: 1, 'bot-1': 2, p0: 3, q0: 3 });
  });

  it('who ends it in the first hand, or lets a pause lapse, does not dodge the loss', () => {
    const plan = { players: 'p0 p1', hostId: 'p1' };
    const lapse = [
      controlsOf('p1').pauses(),
      seat(0).leaves(),
      seat(1).leaves(),
      clock.runs(ABANDON_AFTER_MS),
    ];
    expect(outcome(plan, seat(0).turns(), controlsOf('p1').ends()).ranks).toEqual({ p0: 1, p1: 2 });
    expect(outcome(plan, ...winsHand(), ...lapse).ranks).toEqual({ p0: 1, p1: 2 });
  });

  it('may call it off before anyone has moved', () => {
    expect(outcome({ hostId: 'p0' }, controlsOf('p0').ends()).ranks).toEqual({});
  });

  it('who does not play leaves the standings as they are, if there are any', () => {
    expect(outcome({}, ...winsHand(), host.ends()).ranks).toEqual({ p0: 1, p1: 2, 'bot-1': 3 });
    expect(outcome({}, seat(0).turns(), host.ends()).ranks).toEqual({});
  });

  it('loses to a bot that was ahead when they swapped it out', () => {
    const swap = controlsOf('p1').setsSeat(0, seatPlan('easy'));
    const steps = [...winsHand(player('bot-1')), swap, seat(1).resigns()];
    const { ranks } = outcome({ players: 'expert p1', hostId: 'p1' }, ...steps);
    expect(ranks).toEqual({ 'bot-1': 1, p1: 2 });
  });
});

describe('a latecomer', () => {
  const offered = [...winsHand(), seat(0).leaves(), host.setsSeat(0, seatPlan('late'))];

  it('gets the result but no rating, and the leaver ranks last', () => {
    const { ranks, results } = outcome({}, ...offered, player('late').arrives(), host.starts(), host.ends());
    expect(ranks).toEqual({ p1: 1, 'bot-1': 2, p0: 3 });
    expect(results).toMatchObject({ late: { won: true }, p0: { won: false } });
  });

  it('who never comes has no part in the match', () => {
    expect(Object.keys(outcome({}, ...offered, host.ends()).results)).toEqual(['p0', 'p1']);
  });
});
