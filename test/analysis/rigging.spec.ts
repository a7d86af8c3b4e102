import { describe, expect, it } from '@jest/globals';
import { playerResults, sidesOf } from '@nertz/analysis';
import { verifyReplay } from '@nertz/analysis/verify';
import {
  ABANDON_AFTER_MS,
  fold,
  GRACE_MS,
  isOver,
  legalMoves,
  placeOf,
  playersOf,
  type State,
  stillPlaying,
} from '@nertz/domain';
import { replayOf, summarize } from '@nertz/protocol';
import fc from 'fast-check';
import { Dice } from '../domain/dice.js';
import {
  clock,
  controlsOf,
  givenLobby,
  player,
  Scene,
  seatPlan,
  server,
  type Step,
} from '../domain/scene.js';
import { outcomesOf } from './outcomes.js';

const RUNS = { seed: 1, numRuns: Number(process.env.RIGGING_RUNS ?? 120), endOnFailure: true };
const TABLES = ['p0 p1', 'p0 expert', 'p0 p1 easy', 'p0 p1 p2', 'p0+q0 p1', 'p0+hard p1 p2+q2 medium'];

const anyRatedMatch = fc.noBias(
  fc.record({
    seed: fc.integer(),
    players: fc.constantFrom(...TABLES),
    hostId: fc.constantFrom('p0', 'p0', 'host'),
  }),
);

/** A move for anyone at the table, with a liking for the Nertz pile so that hands end. */
function anyMove(dice: Dice, { view }: State): Step {
  const { id, standIn, present, bot } = dice.pick(playersOf(view));
  if (id === null || !(present || standIn || bot !== null)) return clock.runs(300);
  if (view.status !== 'playing') return player(id, standIn).readies();
  const { seat } = placeOf(view, id);
  const { nertz, waste } = view.seats[seat];
  const good = legalMoves(view, seat).filter(
    ({ type, card }) => type === 'call' || type === 'play' || card === nertz.top || card === waste.top,
  );
  return { playerId: id, standIn, command: good[0] ?? { type: 'turn' } };
}

function anyInterference(dice: Dice, { view }: State): Step {
  const host = controlsOf(view.hostId);
  const id = dice.pick(playersOf(view)).id ?? 'late';
  const anyone = player(id);
  const replacement = seatPlan(dice.pick(['easy', 'open', 'late', 'p0', 'p1']));
  return dice.pick([
    host.pauses(),
    host.resumes(),
    host.resumes(),
    host.starts(),
    controlsOf(id).resumes(),
    controlsOf(id).starts(),
    anyone.drops(),
    anyone.leaves(),
    anyone.arrives(),
    anyone.arrives(),
    anyone.arrives(),
    anyone.sits(),
    anyone.agrees(),
    host.setsSeat(dice.below(view.seats.length), replacement),
    clock.runs(dice.below(2 * GRACE_MS)),
    dice.pick([
      anyone.resigns(),
      host.ends(),
      server.reloads(),
      clock.runs(ABANDON_AFTER_MS),
      ...Array(4).fill(anyone.arrives()),
    ]),
  ]);
}

/** Plays a rated match amid random interference, and gives its log, some moments of it, and its players' skills. */
function play({ seed, players, hostId }) {
  const dice = new Dice(seed);
  const rules = { countdownMs: dice.pick([0, 0, 30]), idleResetMs: dice.pick([5000, null]) };
  const scene = givenLobby(players, { hostId, seed: `secret ${seed}`, preset: 'quick', rules });
  const log = [...scene.events];
  const run = (...steps: Step[]) => log.push(...scene.when(...steps).events);
  const guests = playersOf(scene.view).map(({ id }) => player(id));
  run(
    ...guests.map((guest) => (dice.percent(92) ? guest.arrives() : guest.sits())),
    controlsOf(hostId).starts(),
  );
  const moments: State[] = [];
  for (let turn = 0; turn < 1500 && !isOver(scene.view); turn++) {
    const inPlay = scene.view.status === 'playing';
    if (dice.percent(inPlay ? 1 : 15)) moments.push(scene.state);
    run(dice.percent(inPlay ? 1 : 40) ? anyInterference(dice, scene.state) : anyMove(dice, scene.state));
  }
  run(controlsOf(hostId).ends());
  const skill = () => ({ mu: 15 + dice.below(25), sigma: 1 + dice.below(8) });
  const skills = ['p0', 'q0', 'p1', 'p2', 'q2', 'late'].map((id) => [id, skill()]);
  const known = new Map(
    skills.map(([id, { mu, sigma }]) => [
      id,
      { mu, sigma, rating: Math.round(1000 + 40 * (mu - 3 * sigma)) },
    ]),
  );
  return { log, state: scene.state, moments, known };
}

/** What follows from a moment if these steps are taken. */
function from(state: State, ...steps: Step[]) {
  const scene = new Scene(state);
  scene.now = state.at;
  return scene.when(...steps);
}

const everyoneLeaves = ({ view }: State) => [
  ...stillPlaying(view).map(({ id }) => player(id).leaves()),
  clock.runs(2 * ABANDON_AFTER_MS),
];

/** The ways in which a player could try to turn a losing position into a gain. */
function tricksOf(id: string, state: State): Record<string, Step[]> {
  const { view } = state;
  const host = controlsOf(view.hostId);
  const others = stillPlaying(view).filter((other) => other.id !== id);
  const agreement = [...others, { id }].map((one) => player(one.id).agrees());
  const ousting = others.flatMap((other) => [
    player(other.id).drops(),
    clock.runs(2000),
    host.setsSeat(placeOf(view, other.id).seat, seatPlan('easy')),
  ]);
  return {
    resigning: [player(id).resigns(), host.ends()],
    'having it ended': [host.ends()],
    'having a handicap set': [host.setsSeat(placeOf(view, id).seat, seatPlan(id, 3)), host.ends()],
    'leaving during a pause': [host.pauses(), player(id).leaves(), host.resumes(), ...everyoneLeaves(state)],
    agreeing: [...agreement, host.ends()],
    'having it paused until it lapses': [host.pauses(), ...everyoneLeaves(state)],
    'having it paused until the others resign': [
      host.pauses(),
      clock.runs(GRACE_MS),
      ...others.map((other) => player(other.id).resigns()),
      host.ends(),
    ],
    'dropping, and being replaced': [
      player(id).drops(),
      host.setsSeat(placeOf(view, id).seat, seatPlan('expert')),
      host.ends(),
    ],
    'having the others replaced as they drop': [...ousting, host.ends()],
  };
}

/** The players who are behind every other seat, at a table where nobody has given up of their own accord. */
function trailersAt(state: State) {
  const { view, participation, moveCounts } = state;
  const unspoilt =
    participation.participants.every(
      ({ resigned, replaced, absence }) => !resigned && replaced === null && absence === null,
    ) && moveCounts.every(({ byStandIn }) => byStandIn === 0);
  const isLast = (seat: number) =>
    view.seats.every(({ total }, other) => other === seat || total > view.seats[seat].total);
  // A seated host who helps a rival by ending the match gives up, and that is the host's own doing.
  const hostSeat = placeOf(view, view.hostId)?.seat;
  return stillPlaying(view).filter(
    ({ id }) =>
      unspoilt &&
      isLast(placeOf(view, id).seat) &&
      (hostSeat ?? placeOf(view, id).seat) === placeOf(view, id).seat,
  );
}

describe('in rated matches with random pauses, drops, resignations, replacements and endings', () => {
  const matches = fc.sample(anyRatedMatch, RUNS).map((recipe) => ({ recipe, ...play(recipe) }));

  it('every outcome occurs, and only a win or a loss can gain', () => {
    const rows = matches.flatMap(({ state, known, recipe }) =>
      Object.values(outcomesOf(state, known)).map((row) => ({ ...row, recipe })),
    );
    expect(new Set(rows.map(({ outcome }) => outcome)).size).toBe(6);
    const gainers = rows.filter(({ change }) => change > 0);
    expect(gainers.length).toBeGreaterThan(5);
    expect(
      gainers.filter(
        ({ outcome, unratedReason }) => unratedReason !== null || !['won', 'lost'].includes(outcome),
      ),
    ).toEqual([]);
    expect(rows.filter(({ rank, change }) => rank === null && change !== null)).toEqual([]);
    expect(rows.filter(({ change, unratedReason }) => change === null && unratedReason === null)).toEqual([]);
  });

  it('nobody who is behind gains by any of them', () => {
    let tried = 0;
    for (const { moments, known, recipe } of matches) {
      for (const moment of moments) {
        for (const { id } of trailersAt(moment)) {
          for (const [trick, steps] of Object.entries(tricksOf(id, moment))) {
            const { change } = outcomesOf(from(moment, ...steps).state, known)[id];
            expect({ recipe, seq: moment.view.seq, trick, gain: Math.max(0, change) }).toMatchObject({
              gain: 0,
            });
            tried++;
          }
        }
      }
    }
    expect(tried).toBeGreaterThan(200);
  });

  it('a seated host who is behind still loses, whichever of them they try', () => {
    let tried = 0;
    for (const { moments, recipe } of matches) {
      for (const moment of moments.filter(({ view, moveCounts }) => view.hand > 1 && moveCounts.length > 0)) {
        for (const { id } of trailersAt(moment).filter(
          (one) => one.id === moment.view.hostId && one.present,
        )) {
          const rivals = stillPlaying(moment.view).filter((one) => one.id !== id);
          // Against those who are gone or never came there is nothing to lose.
          if (!rivals.every(({ present }) => present)) continue;
          for (const [trick, steps] of Object.entries(tricksOf(id, moment))) {
            const { state } = from(moment, ...steps);
            const outcomes = outcomesOf(state);
            if (rivals.some((rival) => outcomes[rival.id].outcome === 'gave_up')) continue;
            expect({ recipe, seq: moment.view.seq, trick, loses: outcomes[id].change < 0 }).toMatchObject({
              loses: true,
            });
            tried++;
          }
        }
      }
    }
    expect(tried).toBeGreaterThan(50);
  });

  it('a player can leave a match that the host has stalled, by resigning or by going, without a loss', () => {
    let tried = 0;
    for (const { moments, known, recipe } of matches) {
      for (const moment of moments.filter(({ view }) => view.waits.hostMayPause)) {
        const host = controlsOf(moment.view.hostId);
        const seatOf = (id) => moment.participation.participants.find((one) => one.id === id)?.seat;
        const victims = stillPlaying(moment.view).filter(
          ({ id, present }) =>
            present &&
            seatOf(id) !== seatOf(moment.view.hostId) &&
            seatOf(id) === placeOf(moment.view, id).seat,
        );
        for (const { id } of victims) {
          const exits = [
            [clock.runs(GRACE_MS), player(id).resigns()],
            [player(id).leaves(), clock.runs(GRACE_MS)],
          ];
          for (const exit of exits) {
            for (const sequel of [
              [host.ends()],
              [host.resumes(), host.starts(), host.ends()],
              everyoneLeaves(moment),
            ]) {
              const { state } = from(moment, host.pauses(), ...exit, ...sequel);
              expect({ recipe, seq: moment.view.seq, ...outcomesOf(state, known)[id] }).toMatchObject({
                rank: null,
                change: null,
              });
              tried++;
            }
          }
        }
      }
    }
    expect(tried).toBeGreaterThan(200);
  });

  it('the summary, the replay, analytics and ratings agree on every outcome', () => {
    for (const { log, state, recipe } of matches) {
      const summary = { ...summarize(state), code: 'CODE' };
      expect(summarize(fold(JSON.parse(JSON.stringify(log)))).results).toEqual(summary.results);
      expect({ recipe, ...verifyReplay(replayOf(summary, log)) }).toMatchObject({ ok: true });
      const outcomes = summary.results.map(({ playerId, outcome, rank, unratedReason }) => ({
        playerId,
        outcome,
        rank,
        unratedReason,
        won: outcome === 'won',
      }));
      expect(playerResults(state)).toMatchObject(outcomes);
      const sides = sidesOf(state);
      const sideOf = (playerId) => sides.find(({ members }) => members.some(({ id }) => id === playerId));
      const ranked = summary.results.filter(
        ({ playerId, outcome }) => sideOf(playerId) && ['won', 'lost', 'gave_up'].includes(outcome),
      );
      for (const one of ranked) {
        expect(sideOf(one.playerId).forfeited).toBe(one.outcome === 'gave_up');
        for (const other of ranked.filter(({ rank }) => rank > one.rank))
          expect(sideOf(other.playerId).rank).toBeGreaterThan(sideOf(one.playerId).rank);
      }
    }
  });
});
