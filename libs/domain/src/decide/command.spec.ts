import { describe, it } from '@jest/globals';
import {
  clock,
  given,
  givenBetweenHands,
  givenLobby,
  givenMatch,
  partner,
  player,
  seat,
} from '../../../../test/domain/scene.js';

describe('a race', () => {
  const race = { foundations: ['4H'], seats: [{ nertz: '9C 5H' }, { waste: '5H' }, { waste: '5H' }] };

  it('leaves the slower card where it was', () => {
    const scene = given(race).when(seat(1).plays('5H', { at: 100 }), seat(0).plays('5H', { at: 130 }));
    scene
      .expect(
        { type: 'CardPlayed', seat: 1 },
        { type: 'RaceLost', seat: 0, card: '5H', marginMs: 30, winnerSeq: scene.events[0].seq },
      )
      .expectRefusal('race_lost', { marginMs: 30 })
      .expectSeat(0, { nertz: '9C 5H', played: 0 })
      .expectSeat(1, { waste: '-', played: 1 });
  });

  it('lands both cards when two foundations fit, though both prefer the same', () => {
    given({ ...race, foundations: ['4H', '4H'] })
      .when(seat(1).plays('5H', { at: 100, foundation: 1 }), seat(0).plays('5H', { at: 100, foundation: 1 }))
      .expect({ type: 'CardPlayed', foundation: 1 }, { type: 'CardPlayed', foundation: 0 });
  });

  it('records each loser once', () => {
    given(race)
      .when(seat(1).plays('5H'), seat(0).plays('5H'), seat(2).plays('5H'))
      .expect('CardPlayed', { type: 'RaceLost', seat: 0 }, { type: 'RaceLost', seat: 2 })
      .expectRefused(seat(0).plays('5H'), 'race_lost', { marginMs: 30 });
  });

  it('is a race for one second', () => {
    given(race)
      .when(seat(1).plays('5H', { at: 100 }), seat(0).plays('5H', { at: 1100 }))
      .expect('CardPlayed', { type: 'RaceLost', marginMs: 1000 })
      .expectRefused(seat(2).plays('5H', { at: 1101 }), 'does_not_fit');
  });

  it('is still lost when the winner has built on', () => {
    given({ foundations: ['4H'], seats: [{ waste: '5H' }, { waste: '6H 5H' }] })
      .when(seat(1).plays('5H'), seat(1).plays('6H'), seat(0).plays('5H'))
      .expect('CardPlayed', 'CardPlayed', { type: 'RaceLost', marginMs: 20 });
  });

  it('is won and lost by jokers, but not against oneself', () => {
    given({ rules: { jokers: true }, foundations: ['4H'], seats: [{ waste: '5H X1' }, { waste: 'X2' }] })
      .when(seat(0).plays('X1', { as: '5H' }), seat(1).plays('X2', { as: '5H' }))
      .expect('CardPlayed', { type: 'RaceLost', card: 'X2', as: '5H' })
      .expectRefused(seat(0).plays('5H'), 'does_not_fit');
  });
});

describe('calling Nertz', () => {
  it('needs an empty Nertz pile', () => {
    given({ seats: [{ nertz: '9C' }] }).expectRefused(seat(0).calls(), 'nertz_not_empty');
  });

  it('may come later, and need not come from the seat that emptied first', () => {
    given({ seats: [{ nertz: 'AH', waste: '2H' }, { nertz: 'AS' }] })
      .when(seat(0).plays('AH'), seat(1).plays('AS'), seat(0).plays('2H'), seat(1).calls())
      .expect('CardPlayed', 'CardPlayed', 'CardPlayed', 'NertzCalled', {
        type: 'HandEnded',
        hand: 1,
        reason: 'called',
        caller: 1,
      });
  });

  it('has one caller and one bonus when two seats call together', () => {
    given({ preset: 'pounce1934', seats: [{ nertz: '-' }, { nertz: '-' }] })
      .when(seat(1).calls({ at: 100 }), seat(0).calls({ at: 100 }))
      .expectEvents('NertzCalled', { type: 'HandEnded', caller: 1, scores: [{ bonus: 0 }, { bonus: 10 }] })
      .expectRefusal('too_late', { marginMs: 0 });
  });

  it("makes a rival's move too late for one second", () => {
    given({ seats: [{ nertz: '-' }, { waste: 'AH' }] })
      .when(seat(0).calls({ at: 100 }))
      .expectRefused(seat(0).turns({ at: 110 }), 'not_playing')
      .expectRefused(seat(1).plays('AH', { at: 1100 }), 'too_late', { marginMs: 1000 })
      .expectRefused(seat(1).plays('AH', { at: 1101 }), 'not_playing');
  });

  it('is made by the move that empties the pile, under autoCall', () => {
    given({ rules: { autoCall: true }, seats: [{ nertz: '8D AH', work: '9S' }] })
      .when(seat(0).plays('AH'))
      .expect('CardPlayed')
      .when(seat(0).moves('8D', 0))
      .expect({ type: 'CardMoved', commandId: 'c2' }, { type: 'NertzCalled', commandId: 'c2' }, 'HandEnded');
  });
});

describe('a command', () => {
  it('waits for the countdown, which ends for all seats at once', () => {
    givenMatch('p0 p1', { rules: { countdownMs: 3000 } })
      .expectView({ status: 'playing', startsAt: 3000 })
      .expectRefused(seat(0).turns({ at: 2999 }), 'not_playing')
      .when(seat(0).turns({ at: 3000 }), seat(1).turns({ at: 3000 }))
      .expect('StockTurned', 'StockTurned');
  });

  it('moves no card in the lobby', () => {
    givenLobby('p0 p1').when(seat(0).arrives()).expectRefused(seat(0).turns(), 'not_playing');
  });

  it('cannot land in the next hand', () => {
    givenBetweenHands()
      .when(seat(0).readies(), seat(1).readies(), clock.runs(5000))
      .expectRefused(seat(0).turns({ hand: 1 }), 'wrong_hand');
  });

  it('needs a place', () => {
    given().expectRefused(player('watcher').turns(), 'not_seated');
  });

  it('logs nothing when it changes nothing', () => {
    given().when(seat(0).readies(), seat(0).votes(false)).expect();
    givenBetweenHands().when(seat(0).readies(), seat(0).readies()).expect('PlayerReady');
  });
});

describe('partners', () => {
  const players = 'p0+q0 p1';

  it("make each other's moves, with the credit to the player and the score to the seat", () => {
    given({ players, seats: [{ nertz: '2H AH' }] })
      .when(seat(0).plays('AH'), partner(0).plays('2H'), seat(0).calls())
      .expect(
        { type: 'CardPlayed', seat: 0, playerId: 'p0' },
        { type: 'CardPlayed', seat: 0, playerId: 'q0' },
        'NertzCalled',
        'HandEnded',
      )
      .expectSeat(0, { total: 2 });
  });

  it('do not race each other for their own card', () => {
    given({ players, foundations: ['4H'], seats: [{ waste: '5H' }] })
      .when(seat(0).plays('5H'))
      .expectRefused(partner(0).plays('5H'), 'card_not_free');
  });

  it('may be a human and a bot', () => {
    given({ players: 'p0+hard p1' })
      .when(player('bot-1').turns())
      .expect({ type: 'StockTurned', seat: 0, playerId: 'bot-1' });
  });
});
