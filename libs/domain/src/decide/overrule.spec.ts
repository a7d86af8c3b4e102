import { describe, it } from '@jest/globals';
import {
  clock,
  controlsOf,
  given,
  givenLobby,
  givenMatch,
  host,
  player,
  seat,
  seatPlan,
  standIn,
} from '../../../../test/domain/scene.js';
import { GRACE_MS } from '../rules.js';

const [p0, p1, p2] = [controlsOf('p0'), controlsOf('p1'), controlsOf('p2')];
const hostedBySeat0 = (players = 'p0 p1 p2') =>
  givenMatch(players, { hostId: 'p0', rules: { idleResetMs: null } });
const callsHand = (scene) =>
  scene
    .when(seat(1).turns(), seat(2).turns())
    .lay({ seats: [{ nertz: 'AH' }] })
    .when(seat(0).plays('AH'), seat(0).calls());

describe("a seated host's pause", () => {
  it('is ended by any player once it is two minutes old, and the host cannot pause again in that hand', () => {
    const scene = hostedBySeat0().when(p0.pauses(), clock.runs(GRACE_MS - 20));
    scene
      .expectRefused(p1.resumes(), 'not_host')
      .when(p1.resumes())
      .expect({ type: 'MatchResumed', by: 'p1' });
    scene.when(p2.resumes()).expect().expectRefused(p0.pauses(), 'wrong_status');
    callsHand(scene).when(p0.starts(), p0.pauses()).expect('HandDealt', 'MatchPaused');
    scene.expectRefused(p1.resumes(), 'not_host');
  });

  it('is ended by nobody else while another player is away, nor by a stranger', () => {
    const scene = hostedBySeat0().when(p0.pauses(), seat(0).leaves(), seat(2).drops(), clock.runs(GRACE_MS));
    scene.expectRefused(p1.resumes(), 'not_host').when(seat(2).arrives());
    scene
      .expectRefused(controlsOf('stranger').resumes(), 'not_host')
      .when(p1.resumes())
      .expectView({ status: 'playing' });
  });

  it('is ended at once when the host has resigned', () => {
    hostedBySeat0()
      .when(p0.pauses(), seat(0).resigns(), seat(2).drops(), p1.resumes())
      .expectView({ status: 'playing' });
  });

  it('counts the earlier pauses of the hand', () => {
    const half = [p0.pauses(), clock.runs(GRACE_MS / 2)];
    hostedBySeat0()
      .when(...half, p0.resumes(), ...half)
      .when(p1.resumes())
      .expect('MatchResumed');
  });

  it('differs from that of a host without a place, which only they end', () => {
    givenMatch('p0 p1')
      .when(host.pauses(), clock.runs(10 * GRACE_MS))
      .expectRefused(p1.resumes(), 'not_host');
  });
});

describe('any seated player may start', () => {
  const lobby = () =>
    givenLobby('p0 open open open', { hostId: 'p0' }).when(
      seat(0).arrives(),
      seat(1).sits(),
      seat(2).sits(),
      seat(1).arrives(),
    );

  it('once the host has been away for two minutes', () => {
    const scene = lobby().when(clock.runs(GRACE_MS)).expectRefused(p1.starts(), 'not_host');
    scene.when(seat(0).leaves(), clock.runs(GRACE_MS - 20)).expectRefused(p1.starts(), 'not_host');
    scene.when(p1.starts()).expectView({ status: 'playing', hostId: 'p0' });
  });

  it('once the host has resigned', () => {
    const scene = lobby().when(seat(0).resigns()).expectRefused(controlsOf('stranger').starts(), 'not_host');
    scene.expectRefused(p1.ends(), 'not_host').when(p1.starts()).expectView({ status: 'playing' });
  });

  it('but not in the lobby of a host without a place', () => {
    givenLobby('open open')
      .when(seat(1).sits(), seat(2).sits(), clock.runs(GRACE_MS))
      .expectRefused(p1.starts(), 'not_host');
  });

  it('the next hand, once ready and two minutes after the last', () => {
    const scene = callsHand(hostedBySeat0()).when(seat(1).readies()).expectRefused(p1.starts(), 'not_host');
    scene
      .when(clock.runs(GRACE_MS))
      .expectRefused(p2.starts(), 'not_host')
      .when(p1.starts())
      .expect('HandDealt');
  });
});

describe('an offer to end', () => {
  it('ends the match once every account still in it has agreed', () => {
    const scene = given({ players: 'p0 p1 p2 easy' })
      .when(seat(0).agrees(), seat(0).agrees())
      .expect('EndOffered');
    scene.when(seat(0).agrees(false), seat(1).agrees(), seat(2).agrees()).expectView({ status: 'playing' });
    scene.when(seat(0).agrees()).expect('EndOffered', { type: 'MatchEnded', reason: 'agreed', winners: [] });
  });

  it('stands when the last player who had not agreed resigns', () => {
    given({ players: 'p0 p1 p2' })
      .when(seat(0).agrees(), seat(1).agrees(), seat(2).resigns())
      .expectView({ endReason: 'agreed' });
  });

  it('needs two accounts, and is not for a stand-in or the lobby', () => {
    given({ players: 'p0 easy' }).when(seat(0).agrees()).expect('EndOffered');
    given().when(seat(0).leaves()).expectRefused(standIn(0).agrees(), 'invalid');
    givenLobby('p0 p1').when(seat(0).arrives()).expectRefused(seat(0).agrees(), 'not_playing');
  });

  it('lapses when a hand is scored', () => {
    callsHand(hostedBySeat0().when(seat(1).agrees())).expectPlayer('p1', { offersEnd: false });
  });
});

describe('the lobby', () => {
  const withGuest = (plan = {}) => givenLobby('open open open', plan).when(seat(1).sits(), seat(1).arrives());

  it('bars a player whom the host removed, until a place is reserved for them', () => {
    const scene = withGuest()
      .when(host.setsSeat(0, seatPlan('open')))
      .expectRefused(seat(1).sits(), 'barred');
    scene
      .when(host.setsSeat(2, seatPlan('p1')))
      .when(seat(1).sits())
      .expect({ type: 'SeatTaken', seat: 2 });
  });

  it('bars nobody who left by themselves, or whose match began under the first edition', () => {
    withGuest().when(seat(1).resigns()).when(seat(1).sits()).expect('SeatTaken');
    withGuest({ edition: 1 }).when(host.setsSeat(0, null)).when(seat(1).sits()).expect('SeatTaken');
  });

  it('lets a player take back that they are ready', () => {
    const scene = givenLobby('p0 p1')
      .when(seat(0).readies())
      .when(seat(0).unreadies(), seat(0).unreadies())
      .expect('PlayerUnready');
    scene.when(seat(1).readies()).expectView({ status: 'lobby' });
  });

  it('refuses an edit of seats that have changed since the host looked', () => {
    const scene = withGuest();
    const removal = () => ({ notice: { ...host.setsSeat(2, null).notice, ifSeq: scene.view.seq } });
    const late = removal();
    scene.when(player('joiner').sits(2)).expectRefused(late, 'stale');
    const fresh = removal();
    scene.when(seat(1).readies()).when(fresh).expect('SeatsChanged');
  });
});
