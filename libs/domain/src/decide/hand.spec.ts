import { describe, expect, it } from '@jest/globals';
import { clock, given, givenMatch, host, partner, seat, standIn } from '../../../../test/domain/scene.js';
import { MAX_HAND_EVENTS } from '../rules.js';

const KINGS = 'KC | KD | KH | KS';
/** A seat that nothing can help. */
const DEAD = { nertz: '9C', work: KINGS, stock: '-' };
const reset = (reason: string) => ({ type: 'StocksReset' as const, reason });
const bothVote = [seat(0).votes(), seat(1).votes()];

describe('a reset', () => {
  it("gathers each seat's waste in its original order, and moves the top card to the bottom", () => {
    given({ seats: [{ stock: 'AC 6C 5C 4C 3C 2C' }, { stock: '2D AD' }] })
      .when(seat(0).turns(), ...bothVote)
      .expectSeat(0, { stock: '2C AC 6C 5C 4C 3C', waste: '-' })
      .expectSeat(1, { stock: 'AD 2D' })
      .expectView({ seats: [{ stock: { count: 6 }, waste: { count: 0, top: null } }, {}] });
  });

  it('has nothing to move with fewer than two cards', () => {
    given({ seats: [{ stock: '-', waste: 'AC' }, DEAD] })
      .when(...bothVote)
      .expectSeat(0, { stock: 'AC', waste: '-' })
      .expectSeat(1, { ...DEAD, waste: '-' });
  });
});

describe('a stuck table', () => {
  it('is reset as soon as no seat can make progress', () => {
    given({ seats: [{ ...DEAD, nertz: '9C AH', stock: '6C 5C 4C 3C 2C AC' }, DEAD] })
      .when(seat(0).plays('AH'))
      .expect('CardPlayed', reset('stuck'));
  });

  it('is reset again if need be', () => {
    given({ seats: [{ ...DEAD, nertz: '9C AH', stock: '6C 5C 4C 3C AC 2C' }, DEAD] })
      .when(seat(0).plays('AH'))
      .expect('CardPlayed', reset('stuck'), reset('stuck'))
      .when(seat(0).turns(), seat(0).turns())
      .expect('StockTurned', { type: 'StockTurned', top: 'AC' });
  });

  it('leaves a stuck seat waiting, and tells it nothing, while another can play', () => {
    given({ seats: [{ ...DEAD, stock: '3C 2C AC' }, {}] })
      .when(seat(0).turns(), seat(0).turns(), clock.runs(60_000))
      .expect('StockTurned', 'StockRecycled');
  });

  it('is not stuck while moves between work piles would free a card', () => {
    given({
      seats: [{ nertz: '2C AH', work: '3H 2S | 3D | KH | KS', stock: '-' }, DEAD],
      foundations: ['2H'],
    })
      .when(seat(0).plays('AH'))
      .expect('CardPlayed');
  });

  it('can come from turning past the only playable card', () => {
    given({ seats: [{ ...DEAD, waste: 'AC', stock: '4C 3C 2C' }, DEAD] })
      .when(seat(0).turns())
      .expect('StockTurned', reset('stuck'));
  });
});

describe('an agreed reset', () => {
  it('needs every place, partners too, and clears the votes', () => {
    given({ players: 'p0+q0 p1' })
      .when(...bothVote)
      .expect('VoteCast', 'VoteCast')
      .when(partner(0).votes())
      .expect('VoteCast', reset('agreed'))
      .expectView({
        seats: [{ players: [{ vote: false }, { vote: false }] }, { players: [{ vote: false }] }],
      });
  });

  it('does not count a vote that was taken back', () => {
    given()
      .when(seat(0).votes(), seat(0).votes(false), seat(1).votes())
      .expect('VoteCast', { type: 'VoteCast', reset: false }, 'VoteCast');
  });

  it.each([
    ['a play', seat(0).plays('AH')],
    ['a move from the Nertz pile', seat(0).moves('8D', 0)],
  ])("loses a seat's votes, and no others, to %s", (_, progress) => {
    given({ players: 'p0+q0 p1 p2', seats: [{ nertz: '2C 8D', waste: 'AH', work: '9S' }] })
      .when(...bothVote, partner(0).votes(), progress)
      .expectPlayer('p0', { vote: false })
      .expectPlayer('q0', { vote: false })
      .expectPlayer('p1', { vote: true });
  });

  it('keeps a vote through turning and moving between work piles', () => {
    given({ seats: [{ work: '9S 8D | 9C' }] })
      .when(seat(0).votes(), seat(0).turns(), seat(0).moves('8D', 1), seat(1).votes())
      .expect('VoteCast', 'StockTurned', 'CardMoved', 'VoteCast', reset('agreed'));
  });

  it('cannot be forced while the only rival drops for three seconds', () => {
    const again = [seat(0).votes(), seat(0).votes(false), seat(0).votes()];
    given()
      .when(seat(1).votes(), seat(1).drops(), ...again, clock.runs(3000), seat(1).arrives())
      .expect('VoteCast', 'PlayerLeft', 'VoteCast', 'VoteCast', 'VoteCast', 'PlayerArrived');
  });

  it("counts a stand-in's vote, until the player is back", () => {
    given()
      .when(seat(1).leaves())
      .when(standIn(1).votes(), seat(0).votes())
      .expect('VoteCast', 'VoteCast', reset('agreed'))
      .when(standIn(1).votes(), seat(1).arrives(), seat(0).votes())
      .expect('VoteCast', 'PlayerArrived', 'StandInEnded', 'VoteCast');
  });
});

describe('an idle reset', () => {
  it('comes idleResetMs after the start, and after the last reset', () => {
    given({ rules: { countdownMs: 3000 } })
      .when(clock.reaches(122_999))
      .expect()
      .when(clock.reaches(243_000))
      .expect({ ...reset('idle'), actedAt: 123_000 }, { ...reset('idle'), actedAt: 243_000 });
  });

  it('is put off by progress', () => {
    given({ rules: { idleResetMs: 1000 }, seats: [{ waste: 'AH' }] })
      .when(seat(0).plays('AH', { at: 900 }), clock.reaches(2000))
      .expect('CardPlayed', { ...reset('idle'), actedAt: 1900 });
  });

  it('is not put off by shuttling a run', () => {
    given({ rules: { idleResetMs: 1000 }, seats: [{ work: '9S 8D 7C | 9C' }] })
      .when(seat(0).moves('8D', 1, { at: 500 }), seat(0).moves('8D', 0, { at: 999 }), clock.reaches(1000))
      .expect('CardMoved', 'CardMoved', reset('idle'));
  });

  it('counts again from the end of the countdown after a pause', () => {
    given({ rules: { idleResetMs: 1000, countdownMs: 500 } })
      .when(host.pauses({ at: 1400 }), host.resumes({ at: 9000 }), clock.reaches(10_500))
      .expect('MatchPaused', 'MatchResumed', { ...reset('idle'), actedAt: 10_500 });
  });

  it('never comes with idleResetMs null', () => {
    given({ rules: { idleResetMs: null } })
      .when(clock.runs(1e10))
      .expect();
  });
});

describe('a blocked hand', () => {
  const blocked = { type: 'HandEnded' as const, reason: 'blocked', caller: null };

  it('ends, scored as it lies, when no reset could help', () => {
    given({ rules: { callBonus: 10 }, seats: [{ ...DEAD, nertz: '9C AH', stock: '5C 4C 3C' }, DEAD] })
      .when(seat(0).plays('AH'))
      .expect('CardPlayed', { ...blocked, stoppedBy: 'cards', scores: [{ points: -1 }, { points: -2 }] });
  });

  it('ends when a fourth reset of any kind falls due without progress', () => {
    given()
      .when(...bothVote, clock.runs(360_000))
      .expect('VoteCast', 'VoteCast', reset('agreed'), reset('idle'), reset('idle'), {
        ...blocked,
        stoppedBy: 'idle',
      });
  });

  it('says that votes stopped it, when a card could still have moved', () => {
    given({ seats: [{ nertz: '9C AH' }] })
      .when(...bothVote, ...bothVote, ...bothVote)
      .when(...bothVote)
      .expect('VoteCast', 'VoteCast', blocked)
      .expectView({ result: { stoppedBy: 'agreed' } });
  });

  it('gives no reason in a match of an earlier edition', () => {
    const { view } = givenMatch('p0 p1', { edition: 2 }).when(...Array(4).fill(bothVote).flat());
    expect(view.result).toEqual({ hand: 1, reason: 'blocked', caller: null, scores: expect.any(Array) });
  });

  it('counts resets afresh after progress', () => {
    given({ seats: [{ nertz: '9C AH' }] })
      .when(clock.runs(360_000), seat(0).plays('AH'))
      .when(clock.runs(480_000))
      .expect(reset('idle'), reset('idle'), reset('idle'), blocked);
  });

  it('is called instead, bonus included, by the seat that emptied its Nertz pile first', () => {
    const seats = [
      { ...DEAD, nertz: 'AH' },
      { ...DEAD, nertz: 'AS' },
    ];
    given({ rules: { callBonus: 10 }, seats })
      .when(seat(1).plays('AS'), seat(0).plays('AH'))
      .expect('CardPlayed', 'CardPlayed', {
        type: 'HandEnded',
        reason: 'called',
        caller: 1,
        scores: [{ points: 1 }, { points: 11 }],
      });
  });

  it('ends at the limit of events in one hand', () => {
    const scene = given({ rules: { idleResetMs: null } });
    let turns = 0;
    for (; scene.view.status === 'playing' && turns <= MAX_HAND_EVENTS; turns++) scene.when(seat(0).turns());
    expect(turns).toBe(20_000);
    scene.expect('StockRecycled', { ...blocked, stoppedBy: 'length' });
  });
});
