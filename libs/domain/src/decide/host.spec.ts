import { describe, expect, it } from '@jest/globals';
import {
  clock,
  controlsOf,
  given,
  givenBetweenHands,
  givenLobby,
  host,
  player,
  Scene,
  seat,
  seatPlan,
  seatPlans,
} from '../../../../test/domain/scene.js';
import { ABANDON_AFTER_MS, type Rules, STAND_IN_AFTER_MS } from '../rules.js';

const table = (...ids: (string | null)[]) => ({ seats: ids.map((id) => ({ players: [{ id }] })) });

describe('the host', () => {
  it('alone has the controls, seated or not', () => {
    const guest = controlsOf('p0');
    const steps = [guest.edits({}), guest.setsSeat(1, null), guest.starts(), guest.pauses(), guest.ends()];
    for (const step of [...steps, guest.resumes()]) given().expectRefused(step, 'not_host');
  });

  it('changes the rules in the lobby, after which humans must be ready again', () => {
    givenLobby('p0 p1 easy', { rules: { jokers: true } })
      .when(seat(0).readies())
      .when(host.edits({ rules: { targetScore: 50 } }))
      .expect({ type: 'RulesChanged', rules: { targetScore: 50, jokers: true } })
      .expectPlayer('p0', { ready: false })
      .expectPlayer('bot-1', { ready: true })
      .when(host.edits({ preset: 'quick', rules: { workPiles: 5 } }), seat(0).readies(), seat(1).readies())
      .expectView({ hand: 1, preset: 'quick', rules: { targetScore: 25, jokers: false, workPiles: 5 } });
  });

  it('clears ready with a new handicap, in the lobby and between hands, but not with other seats', () => {
    givenLobby('p0 p1 open')
      .when(seat(0).readies())
      .when(host.setsSeat(2, seatPlan('easy')))
      .expect('SeatsChanged')
      .when(host.setsSeat(0, seatPlan('p0', 20)))
      .expect('SeatsChanged', 'RulesChanged')
      .expectPlayer('p0', { ready: false })
      .when(seat(0).readies(), host.setsSeat(2, null))
      .expectPlayer('p0', { ready: true });
    givenBetweenHands()
      .when(seat(1).readies(), host.setsSeat(0, seatPlan('p0', 3)), seat(0).readies())
      .expectView({ status: 'between' })
      .expectPlayer('p1', { ready: false });
    givenLobby('p0 p1', { edition: 2 })
      .when(seat(0).readies(), host.setsSeat(0, seatPlan('p0', 20)))
      .expectPlayer('p0', { ready: true });
  });

  it('changes the title, tags and visibility at any time, but not the rules', () => {
    const details = { title: 'Table 2', tags: ['league'], visibility: 'public' as const };
    given()
      .expectRefused(host.edits({ ...details, rules: { jokers: true } }), 'wrong_status', { field: 'rules' })
      .when(host.edits(details), host.edits(details), host.edits({ title: null }))
      .expect('MatchEdited', 'MatchEdited')
      .expectView({ ...details, title: null });
  });

  it('changes nothing by naming the same rules, in whatever order a database returned their keys', () => {
    const { state } = givenLobby('p0 p1');
    const rules = Object.fromEntries(Object.entries(state.view.rules).toReversed()) as unknown as Rules;
    new Scene({ ...state, view: { ...state.view, rules } }).when(host.edits({ preset: 'standard' })).expect();
  });

  it('has an edit refused whole', () => {
    const changes = { title: 'Solo', rules: { jokers: true }, seats: seatPlans('p0') };
    givenLobby('p0 p1').expectRefused(host.edits(changes), 'invalid', { field: 'seats' });
  });

  it('adds and removes bots and players, and never uses an id twice', () => {
    givenLobby('p0 p1 easy')
      .when(host.setsSeat(2, null), host.setsSeat(2, seatPlan('hard')), host.setsSeat(1, seatPlan('open')))
      .expectView(table('p0', null, 'bot-2'))
      .expectPlayer('bot-2', { bot: 'hard', name: 'Hard bot 2', ready: true })
      .expectRefused(host.setsSeat(4, seatPlan('easy')), 'not_found')
      .expectRefused(host.setsSeat(3, null), 'not_found')
      .expectRefused(host.setsSeat(1, seatPlan('p0')), 'invalid');
  });

  it('moves players about the lobby without unseating them', () => {
    givenLobby('p0 p1 easy')
      .when(seat(0).readies(), host.edits({ seats: seatPlans('p1 p0 easy') }))
      .expectView(table('p1', 'p0', 'bot-1'))
      .expectPlayer('p0', { present: true, ready: true, reserved: false });
  });

  it('starts the match by filling the last place of a ready table', () => {
    givenLobby('p0 open')
      .when(seat(0).readies())
      .when(host.setsSeat(1, seatPlan('easy')))
      .expect('SeatsChanged', 'MatchStarted', 'HandDealt');
  });

  it('starts without the places that nobody has taken', () => {
    givenLobby('open p0+open invited easy')
      .when(seat(0).arrives())
      .when(host.starts())
      .expect('MatchStarted', { type: 'HandDealt', layouts: [{}, {}] })
      .expectView(table('p0', 'bot-1'));
    givenLobby('host open').expectRefused(host.starts(), 'place_open');
  });

  it('pauses until they resume, whoever comes and goes', () => {
    given({ rules: { countdownMs: 3000 } })
      .when(clock.reaches(5000), host.pauses(), host.pauses())
      .expect({ type: 'MatchPaused', by: 'host' })
      .expectRefused(seat(0).turns(), 'not_playing')
      .when(seat(0).drops(), seat(1).drops(), seat(0).arrives(), seat(1).arrives(), clock.runs(600_000))
      .expect('PlayerLeft', 'PlayerLeft', 'PlayerArrived', 'PlayerArrived')
      .when(host.resumes({ at: 700_000 }), host.resumes())
      .expect({ type: 'MatchResumed', startsAt: 703_000 });
  });

  it('cannot pause a lobby, or make an empty table play', () => {
    givenLobby('p0 p1').expectRefused(host.pauses(), 'wrong_status');
    given()
      .when(seat(0).drops(), seat(1).drops(), host.pauses(), host.resumes())
      .expectView({ status: 'paused', pausedBy: 'empty' });
  });

  it('holds the next deal with a pause', () => {
    givenBetweenHands()
      .when(host.pauses(), seat(0).readies(), seat(1).readies())
      .expect('MatchPaused', 'PlayerReady', 'PlayerReady')
      .when(host.resumes())
      .expect('MatchResumed', 'HandDealt');
  });

  it('ends the match on its finished hands, without the hand in play', () => {
    givenBetweenHands()
      .when(host.starts())
      .lay({ seats: [{}, { played: 40 }] })
      .when(host.ends(), host.ends())
      .expect({ type: 'MatchEnded', reason: 'host', totals: [5, -2], winners: [0] })
      .expectRefused(host.pauses(), 'wrong_status');
    given().when(host.ends()).expectView({ status: 'finished', winners: [] });
  });
});

describe('the host, between hands', () => {
  it('deals without waiting', () => {
    givenBetweenHands().when(host.starts()).expect('HandDealt').expectRefused(host.starts(), 'wrong_status');
  });

  it('changes a handicap', () => {
    givenBetweenHands()
      .when(host.setsSeat(0, seatPlan('p0', 15)), host.starts())
      .expectView({ seats: [{ nertz: { count: 15 }, total: 5 }, { nertz: { count: 13 } }] })
      .expectRefused(host.setsSeat(0, seatPlan('p0', 16)), 'wrong_status');
  });

  it("gives a bot's place and its score to a latecomer, for whom the deal waits", () => {
    givenBetweenHands({ players: 'p0 easy', rules: { nextHandMs: 5000 } })
      .when(host.setsSeat(1, seatPlan('late')), seat(0).readies(), clock.runs(60_000))
      .expect('SeatsChanged', 'PlayerReady')
      .expectRefused(host.starts(), 'place_open')
      .when(player('late').arrives())
      .expectView({ hand: 2, ...table('p0', 'late') })
      .expectSeat(1, { total: -2 });
  });

  it("opens a leaver's place, but not that of a player who is there", () => {
    givenBetweenHands()
      .expectRefused(host.setsSeat(1, seatPlan('open')), 'place_taken')
      .when(seat(1).leaves(), host.setsSeat(1, seatPlan('open')), player('late').sits())
      .expectPlayer('late', { standIn: false })
      .expectRefused(seat(1).readies(), 'not_seated');
  });

  it("leaves the match paused by opening the last human's place, until it is filled or abandoned", () => {
    const opened = () =>
      givenBetweenHands({ players: 'p0 easy' })
        .when(seat(0).leaves(), host.setsSeat(0, seatPlan('open')))
        .expectView({ status: 'paused', pausedBy: 'empty' });
    opened()
      .when(host.setsSeat(0, seatPlan('hard')))
      .expectView({ status: 'playing', hand: 2 });
    opened().when(clock.runs(ABANDON_AFTER_MS)).expectView({ status: 'abandoned' });
  });

  it("does not abandon the match by opening a leaver's place beside a player who resigned", () => {
    givenBetweenHands()
      .when(seat(0).resigns(), seat(1).leaves(), host.setsSeat(1, seatPlan('open')))
      .when(player('late').sits(), player('late').arrives(), player('late').readies())
      .expectView({ status: 'playing', hand: 2 });
  });

  it('cannot add or remove a seat or a partner, or swap players', () => {
    givenBetweenHands({ players: 'p0 p1 easy' })
      .when(seat(1).leaves())
      .expectRefused(host.setsSeat(2, null), 'wrong_status')
      .expectRefused(host.setsSeat(3, seatPlan('easy')), 'wrong_status')
      .expectRefused(host.setsSeat(0, seatPlan('p0+easy')), 'wrong_status')
      .expectRefused(host.edits({ seats: seatPlans('p0 easy p1') }), 'wrong_status');
  });
});

describe('taking a place', () => {
  it('gives the last place to one of two players, and the same place if asked again', () => {
    givenLobby('host open')
      .when(seat(0).sits(), seat(0).sits())
      .expect({ type: 'SeatTaken', seat: 1, playerId: 'p0' })
      .expectRefused(seat(1).sits(), 'table_full');
  });

  const withLatecomer = () =>
    givenBetweenHands({ players: 'p0 easy' })
      .when(host.setsSeat(1, seatPlan('open')), seat(0).readies(), player('late').sits())
      .expectView({ status: 'between' });

  it('holds the next deal for a latecomer, until they have come and are ready', () => {
    withLatecomer()
      .when(player('late').arrives())
      .expect('PlayerArrived')
      .when(player('late').readies())
      .expect('PlayerReady', 'HandDealt');
  });

  it('holds a deal whose time has come for a latecomer, until they are at the table', () => {
    givenBetweenHands({ players: 'p0 easy', rules: { nextHandMs: 3000 } })
      .when(host.setsSeat(1, seatPlan('open')), clock.runs(4000), player('late').sits(), clock.runs(4000))
      .expectView({ status: 'between' })
      .when(player('late').arrives())
      .expectView({ hand: 2 });
  });

  it('deals without a latecomer who does not come, once a stand-in does', () => {
    withLatecomer().when(clock.runs(STAND_IN_AFTER_MS)).expect('StandInStarted', 'HandDealt');
  });

  it('takes the seat asked for, if it has room', () => {
    givenLobby('host open host2+open')
      .expectRefused(seat(0).sits(0), 'place_taken')
      .expectRefused(seat(0).sits(3), 'invalid', { field: 'seat' })
      .when(seat(0).sits(2))
      .expect({ type: 'SeatTaken', seat: 2, place: 1 });
  });

  it('keeps a reserved place for its player', () => {
    givenLobby('host p1')
      .expectRefused(seat(0).sits(), 'table_full')
      .when(seat(1).sits(0))
      .expect({ type: 'SeatTaken', seat: 1, player: { reserved: false } });
  });

  it('is refused once the match is over', () => {
    givenLobby('host open').when(host.ends()).expectRefused(seat(0).sits(), 'wrong_status');
  });

  it.each([
    ['p0', /2 to 8 seats/],
    ['a b c d e f g h i', /2 to 8 seats/],
    ['p0+p0 p1', /at most one place/],
    ['a+b+c d', /one player or two partners/],
  ])('has no table of %s', (players, message) => {
    expect(() => givenLobby(players)).toThrow(message);
  });
});
