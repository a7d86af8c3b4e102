import { describe, expect, it } from '@jest/globals';
import {
  clock,
  given,
  givenBetweenHands,
  givenLobby,
  givenMatch,
  host,
  player,
  seat,
  seatPlan,
  server,
  standIn,
} from '../../../../test/domain/scene.js';

const WEEK = 7 * 24 * 3600 * 1000;

describe('the first hand', () => {
  it('is dealt when every place is taken and every human is ready', () => {
    givenLobby('p0 open easy')
      .when(seat(0).arrives(), seat(0).readies(), seat(1).sits(), seat(1).arrives())
      .expect('PlayerArrived', 'PlayerReady', 'SeatTaken', 'PlayerArrived')
      .when(seat(1).readies())
      .expect('PlayerReady', 'MatchStarted', { type: 'HandDealt', hand: 1 });
  });

  it('does not count a human who was ready and has gone', () => {
    givenLobby('p0 p1')
      .when(seat(0).readies(), seat(0).drops(), seat(1).readies(), seat(0).arrives())
      .expectView({ status: 'lobby' });
  });

  it('is dealt at once to house bots alone', () => {
    givenLobby('easy hard').expect('MatchCreated', 'MatchStarted', 'HandDealt');
  });

  it("waits for a user's own bot to be present, but not to be ready", () => {
    givenLobby('program easy')
      .expect('MatchCreated')
      .when(player('program').arrives())
      .expect('PlayerArrived', 'MatchStarted', 'HandDealt');
  });
});

describe('a later hand', () => {
  it('is dealt when every human is ready, on a cleared table with the totals kept', () => {
    givenBetweenHands({ players: 'p0 p1 easy' })
      .when(seat(0).readies(), clock.runs(WEEK))
      .expect('PlayerReady')
      .when(seat(1).readies())
      .expect('PlayerReady', { type: 'HandDealt', hand: 2 })
      .expectView({ foundations: [], result: null })
      .expectSeat(0, { played: 0, total: 5, waste: '-' });
  });

  it('does not wait for an absent human', () => {
    givenBetweenHands()
      .when(seat(0).readies(), seat(1).drops())
      .expect('PlayerReady', 'PlayerLeft', 'HandDealt');
  });

  it.each([0, 5000])('is dealt after nextHandMs %d', (nextHandMs) => {
    const scene = givenBetweenHands({ rules: { nextHandMs } });
    const events = [...scene.events, ...scene.when(clock.reaches(9000)).events];
    expect(events.slice(2)).toMatchObject([{ type: 'HandDealt', actedAt: nextHandMs }]);
  });
});

describe('a stand-in', () => {
  it('plays after 20 s away, at the level of the rules, until the player returns', () => {
    given({ rules: { standIn: 'hard' } })
      .when(seat(1).drops({ at: 1000 }), clock.reaches(20_999))
      .expect({ type: 'PlayerLeft', reason: 'dropped' })
      .expectRefused(standIn(1).turns({ at: 20_999 }), 'not_seated')
      .when(clock.reaches(21_000))
      .expect({ type: 'StandInStarted', seat: 1, playerId: 'p1', level: 'hard' })
      .when(standIn(1).turns(), seat(1).arrives())
      .expect({ type: 'StockTurned', playerId: 'p1', standIn: true }, 'PlayerArrived', 'StandInEnded')
      .expectRefused(standIn(1).turns(), 'not_seated');
  });

  it("leaves the player's own moves unmarked", () => {
    expect(given().when(seat(1).turns()).expect('StockTurned').events[0]).not.toHaveProperty('standIn');
  });

  it('does not come for a player who is back in time', () => {
    given()
      .when(seat(1).drops(), clock.runs(19_000), seat(1).arrives(), clock.runs(60_000))
      .expect('PlayerLeft', 'PlayerArrived');
  });

  it('comes at once on leaving', () => {
    given().when(seat(1).leaves()).expect({ type: 'PlayerLeft', reason: 'left' }, 'StandInStarted');
  });

  it('comes as play resumes for someone who left during a pause, and 20 s later for someone who dropped', () => {
    given({ players: 'p0 p1 p2' })
      .when(host.pauses(), seat(1).leaves(), seat(2).drops(), clock.runs(60_000))
      .expect('MatchPaused', 'PlayerLeft', 'PlayerLeft')
      .when(host.resumes({ at: 70_000 }))
      .expect('MatchResumed', { type: 'StandInStarted', seat: 1 })
      .when(clock.runs(30_000))
      .expect({ type: 'StandInStarted', seat: 2, actedAt: 90_000 });
  });

  it('waits 20 s again for someone who once left, came back and then dropped', () => {
    given().when(seat(1).leaves(), seat(1).arrives()).when(seat(1).drops()).expect('PlayerLeft');
  });

  it('never comes with standIn none, nor for a bot', () => {
    given({ rules: { standIn: 'none' } })
      .when(seat(1).leaves(), clock.runs(60_000))
      .expect('PlayerLeft');
    given({ players: 'p0 program easy' })
      .when(player('program').leaves(), player('bot-1').drops(), clock.runs(60_000))
      .expect('PlayerLeft', 'PlayerLeft');
  });

  it('cannot resign for the player', () => {
    given().when(seat(1).leaves()).expectRefused(standIn(1).resigns(), 'invalid');
  });
});

describe('a human who sends nothing for a whole hand', () => {
  const afterSilence = () =>
    givenMatch('p0 p1 p2 easy')
      .lay({ seats: [{ nertz: '-' }] })
      .when(seat(2).turns())
      .when(seat(0).calls());

  it('is away, and the table does not wait', () => {
    afterSilence()
      .expect('NertzCalled', 'HandEnded', { type: 'PlayerLeft', seat: 1, reason: 'idle' }, 'StandInStarted')
      .when(seat(0).readies(), seat(2).readies())
      .expectView({ hand: 2 });
  });

  it('is back with their next command', () => {
    afterSilence().when(seat(1).readies()).expect('PlayerArrived', 'StandInEnded', 'PlayerReady');
  });

  it('is not someone who came during the hand', () => {
    givenMatch('p0 p1')
      .lay({ seats: [{ nertz: '-' }] })
      .when(seat(1).drops(), seat(1).arrives())
      .when(seat(0).calls())
      .expect('NertzCalled', 'HandEnded');
  });
});

describe('resigning', () => {
  it('is for good, and a stand-in plays on', () => {
    given()
      .when(seat(1).resigns())
      .expect('PlayerResigned', 'StandInStarted')
      .when(seat(1).arrives(), standIn(1).turns())
      .expect('StockTurned')
      .expectRefused(seat(1).turns(), 'not_seated')
      .expectRefused(seat(1).sits(), 'not_seated');
  });

  it('is for good even after the host has opened the place', () => {
    givenBetweenHands()
      .when(seat(1).resigns(), host.setsSeat(1, seatPlan('open')))
      .expectRefused(seat(1).sits(), 'not_seated')
      .expectRefused(host.setsSeat(1, seatPlan('p1')), 'invalid');
  });

  it('only frees the place in the lobby', () => {
    givenLobby('p0 p1')
      .when(seat(1).arrives())
      .when(seat(1).resigns(), seat(1).sits())
      .expect('PlayerResigned', 'SeatsChanged', { type: 'SeatTaken', seat: 1 })
      .expectPlayer('p1', { resigned: false });
  });

  it('abandons the match when nobody is left', () => {
    given({ players: 'p0 easy' })
      .when(seat(0).resigns())
      .expect('PlayerResigned', { type: 'MatchEnded', reason: 'abandoned', winners: [] });
  });
});

describe('a table with no human present', () => {
  it('pauses: no moves, no stand-ins, no idle timer', () => {
    given({ players: 'p0 p1 easy program' })
      .when(seat(0).drops(), seat(1).leaves(), clock.runs(3_600_000))
      .expect('PlayerLeft', 'PlayerLeft', { type: 'MatchPaused', by: 'empty' })
      .expectRefused(player('bot-1').turns(), 'not_playing');
  });

  it('resumes with a countdown and the same cards when one returns', () => {
    const scene = givenMatch('p0 easy', { rules: { countdownMs: 3000 } });
    const { piles, view } = scene.state;
    scene
      .when(seat(0).drops(), clock.reaches(49_990))
      .when(seat(0).arrives())
      .expect('PlayerArrived', { type: 'MatchResumed', startsAt: 53_000 })
      .expectView({ status: 'playing', hand: 1, seats: view.seats })
      .expectRefused(seat(0).turns({ at: 52_999 }), 'not_playing');
    expect(scene.state.piles).toEqual(piles);
  });

  it('deals no hand, and resumes between hands', () => {
    givenBetweenHands({ players: 'p0 easy', rules: { nextHandMs: 5000 } })
      .when(seat(0).drops(), clock.runs(60_000), seat(0).arrives(), clock.runs(4999))
      .expect('PlayerLeft', 'MatchPaused', 'PlayerArrived', { type: 'MatchResumed', startsAt: null })
      .when(clock.runs(1))
      .expect('HandDealt');
  });

  it("pauses for users' own bots where it has no humans, and never for house bots", () => {
    given({ players: 'program easy' }).when(player('program').drops()).expect('PlayerLeft', 'MatchPaused');
    given({ players: 'easy easy' })
      .when(player('bot-1').drops(), player('bot-2').drops())
      .expect('PlayerLeft', 'PlayerLeft');
  });

  it('is abandoned after 7 days, with the totals of its finished hands', () => {
    givenBetweenHands({ players: 'p0 easy' })
      .when(seat(0).drops({ at: 1000 }), clock.reaches(WEEK + 999))
      .expectView({ status: 'paused' })
      .when(clock.runs(1))
      .expect({ type: 'MatchEnded', reason: 'abandoned', winners: [], totals: [5, -2] })
      .expectView({ status: 'abandoned' });
  });

  it('is abandoned as a lobby 7 days after the last visit, and never during one', () => {
    givenLobby('p0 open')
      .when(seat(0).arrives(), seat(0).drops({ at: 2 * WEEK }), clock.runs(2 * WEEK))
      .expect('PlayerArrived', 'PlayerLeft', { type: 'MatchEnded', actedAt: 3 * WEEK });
  });
});

describe('a reload', () => {
  it('records everyone as absent', () => {
    const left = { type: 'PlayerLeft' as const, reason: 'reload' };
    given().when(server.reloads()).expect('MatchReloaded', left, left, 'MatchPaused');
  });

  it('restarts the timers that ran out while no server had the match', () => {
    given({ players: 'easy easy' })
      .when(server.reloads({ at: 3_600_000 }))
      .expect('MatchReloaded', 'PlayerLeft', 'PlayerLeft')
      .when(clock.runs(120_000))
      .expect({ type: 'StocksReset', actedAt: 3_720_000 });
  });

  it('is not a visit', () => {
    givenLobby('p0 open')
      .when(server.reloads({ at: WEEK + 1 }))
      .expect({ type: 'MatchEnded', reason: 'abandoned' });
  });
});

it('shows a new name at the table', () => {
  given()
    .when(seat(0).renames('Ada'), seat(0).arrives('Ada'), seat(1).arrives('Bo'))
    .expect({ type: 'PlayerRenamed', name: 'Ada' }, { type: 'PlayerRenamed', name: 'Bo' })
    .expectPlayer('p0', { name: 'Ada' });
});
