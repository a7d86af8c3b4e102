import { describe, expect, it } from '@jest/globals';
import {
  clock,
  controlsOf,
  givenBetweenHands,
  givenLobby,
  host,
  seat,
  seatPlan,
  player,
} from '../../../test/domain/scene.js';
import { awaitedIn } from './attendance.js';
import { NO_HOST } from './origin.js';
import { resultsOf } from './results.js';

const paired = (players = 'p0 p1 easy easy') =>
  givenLobby(players, { origin: { kind: 'pairing' }, hostId: NO_HOST });
const standsIn = (playerId) => ({ type: 'StandInStarted' as const, playerId });

describe('a paired match', () => {
  it('is dealt as soon as all are ready', () => {
    paired()
      .when(seat(0).readies(), seat(1).arrives())
      .when(seat(1).readies())
      .expect('PlayerReady', 'MatchStarted', 'HandDealt');
  });

  it('is dealt after 15 s in any case, with a stand-in for whoever is missing, who may still come', () => {
    const scene = paired('p0 p1 p2 program1')
      .when(seat(0).arrives(), seat(2).arrives(), seat(2).drops())
      .when(clock.reaches(14_999))
      .expect()
      .when(clock.reaches(15_000))
      .expect('MatchStarted', 'HandDealt', standsIn('p1'), standsIn('p2'), standsIn('program1'));
    expect(awaitedIn(scene.state)).toEqual(['p1', 'program1']);
    scene.when(seat(1).arrives()).expect('PlayerArrived', 'StandInEnded');
    scene
      .when(player('program1').declines())
      .expect('PlaceDeclined')
      .expectPlayer('program1', { standIn: true });
    expect(awaitedIn(scene.state)).toEqual([]);
  });

  it('has no host, whose controls anybody could use', () => {
    for (const by of ['p0', NO_HOST]) {
      const { starts, ends, edits } = controlsOf(by);
      for (const step of [starts(), ends(), edits({ title: 'Mine' })])
        paired().expectRefused(step, 'not_host');
    }
  });

  it('gives a house bot the place of whoever declines or leaves before the deal, and ends when nobody is left', () => {
    paired('p0 p1 p2 hard')
      .when(seat(0).declines(), seat(1).resigns())
      .expectView({ seats: ['hard', 'hard', null, 'hard'].map((bot) => ({ players: [{ bot }] })) })
      .when(seat(2).declines())
      .expect('PlaceDeclined', { type: 'MatchEnded', reason: 'abandoned' });
  });

  it('is abandoned ten minutes after a deal to nobody, at no cost to them', () => {
    const scene = paired().when(clock.reaches(614_999)).expectView({ status: 'paused' }).when(clock.runs(1));
    expect(resultsOf(scene.state).map(({ outcome }) => outcome)).toEqual(['no_show', 'no_show']);
  });
});

describe('a tournament’s table', () => {
  const MINUTE = 60_000;
  const origin = { kind: 'tournament' as const, id: 'night', organiserId: 'p0' };
  const rules = { maxHands: 2, idleResetMs: null, countdownMs: 0 };
  const table = () => givenLobby('p0 p1 p2', { origin, hostId: NO_HOST, rules });
  const inPlay = () => table().when(seat(0).readies(), seat(1).readies(), seat(2).resigns());
  const outcomes = (scene) => resultsOf(scene.state).map(({ outcome }) => outcome);

  it('keeps the place of whoever declines or resigns, for a stand-in', () => {
    expect(inPlay().events.slice(-3)).toMatchObject([
      { type: 'MatchStarted' },
      { type: 'HandDealt' },
      standsIn('p2'),
    ]);
    const scene = table().when(seat(0).readies(), seat(1).readies(), seat(2).declines());
    expect(awaitedIn(scene.state)).toEqual([]);
    scene.when(clock.reaches(MINUTE)).expect('MatchStarted', 'HandDealt', standsIn('p2'));
  });

  it('ends after ten minutes for each hand, however idle its players are, and scores the hand in play', () => {
    const scene = inPlay()
      .when(clock.reaches(20 * MINUTE - 1))
      .expect()
      .when(clock.runs(1))
      .expectView({ endReason: 'time', result: { stoppedBy: 'time' } });
    expect(outcomes(scene)).toEqual(['won', 'won', 'no_show']);
  });

  it('plays on for users’ own bots when the only person stays away', () => {
    givenLobby('p0 program1 program2', { origin, hostId: NO_HOST, rules })
      .when(player('program1').arrives(), player('program2').arrives(), clock.reaches(5 * MINUTE))
      .expectView({ status: 'playing' })
      .expectPlayer('p0', { standIn: true });
  });

  it('is abandoned two minutes after the last player goes', () => {
    const scene = inPlay()
      .when(seat(0).drops(), seat(1).drops())
      .when(clock.runs(2 * MINUTE));
    expect(outcomes(scene)).toEqual(['gave_up', 'gave_up', 'no_show']);
  });

  it('cannot be agreed to an end, and only its organiser ends it, who gives up by that if they sit there', () => {
    const scene = inPlay()
      .expectRefused(seat(0).agrees(), 'wrong_status')
      .expectRefused(controlsOf('p1').ends(), 'not_host')
      .expectRefused(controlsOf('p0').pauses(), 'not_host')
      .when(controlsOf('p0').ends());
    expect(outcomes(scene)).toEqual(['gave_up', 'void', 'no_show']);
  });
});

describe('declining at a host’s table', () => {
  it('opens the place, and bars nobody', () => {
    givenLobby('host p1')
      .when(seat(1).declines())
      .expect('PlaceDeclined', { type: 'SeatsChanged', seats: [{}, { players: [{ kind: 'open' }] }] })
      .expectRefused(seat(1).declines(), 'not_seated')
      .when(seat(1).sits())
      .expect('SeatTaken')
      .expectRefused(seat(1).declines(), 'not_seated');
  });

  it('works between hands too', () => {
    givenBetweenHands({ players: 'p0 easy' })
      .when(host.setsSeat(1, seatPlan('late')), player('late').declines())
      .expectView({ status: 'between', seats: [{}, { players: [{ kind: 'open' }] }] });
  });
});
