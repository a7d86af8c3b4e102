import { describe, expect, it } from '@jest/globals';
import { seededRandom } from '@nertz/bots';
import { isRefusal } from '@nertz/domain';
import fc from 'fast-check';
import {
  advance,
  createTournament,
  currentEntrants,
  decideTournament,
  dueAt,
  foldTournament,
  leagueStandings,
  standingsOf,
  tableResultsOf,
} from './index.js';

const [MINUTE, DAY] = [60_000, 86_400_000];
const SETTINGS = {
  title: 'Friday',
  rounds: 3,
  hands: 3,
  preset: 'standard',
  rules: {},
  startsAt: null,
  breakMs: 30_000,
  visibility: 'unlisted',
  league: null,
  kind: 'any',
};

/** A tournament on a virtual clock, at which everyone is online until a test says otherwise. */
class Night {
  now = 0;
  away = new Set<string>();
  log;
  state;
  private matches = 0;

  constructor(players: string, settings = {}) {
    ({ events: this.log, state: this.state } = createTournament(
      'night',
      'org',
      { ...SETTINGS, ...settings },
      0,
    ));
    for (const id of players.split(' ').filter(Boolean)) this.enter(id);
  }

  get tables() {
    return this.state.rounds.at(-1);
  }

  /** Gives the code of a refusal. */
  input(input) {
    const step = decideTournament(this.state, input, this.now);
    return isRefusal(step) ? step.code : this.take(step);
  }

  enter = (id, kind = 'human') => this.input({ type: 'enter', account: { id, kind } });
  control = (type, rest = {}) => this.input({ type, by: 'org', ...rest });

  wait(ms) {
    this.now += ms;
    this.take({ events: [], state: this.state });
    return this;
  }

  /** Ends the round's tables. A player finishes level, unless `given` has their lead, or their lead and part. */
  play(given = {}) {
    for (const { matchId, playerIds } of this.tables) {
      const results = playerIds.map((playerId) => {
        const [lead, part = 'finished'] = [given[playerId] ?? 0].flat();
        return { playerId, lead, part };
      });
      this.input({ type: 'tableEnded', matchId, results });
    }
    return this;
  }

  private take(step) {
    const seen = new Set(
      step.state.entrants.map(({ playerId }) => playerId).filter((id) => !this.away.has(id)),
    );
    const { events, state } = advance(step, {
      now: this.now,
      seen,
      random: seededRandom(String(this.now)),
      newMatchId: () => `m${++this.matches}`,
    });
    this.log = [...this.log, ...events];
    this.state = state;
  }
}

function started(players, settings?) {
  const night = new Night(players, settings);
  night.control('start');
  return night;
}
const scores = ({ state }) =>
  standingsOf(state).map(({ playerId, rank, rounds }) => [rank, playerId, ...rounds]);

it('seats everyone who is there once a round, at tables of a permitted size, however they come and go', () => {
  const comings = fc.record({
    entering: fc.nat(40),
    seed: fc.string(),
    leaving: fc.constantFrom(0, 0.05, 0.5),
  });
  fc.assert(
    fc.property(
      fc.integer({ min: 2, max: 256 }),
      fc.array(comings, { minLength: 1, maxLength: 5 }),
      (first, breaks) => {
        const night = started(Array.from({ length: first }, (_, index) => `p${index}`).join(' '), {
          rounds: 12,
        });
        let expected = currentEntrants(night.state).map(({ playerId }) => playerId);
        for (const [round, { entering, leaving, seed }] of breaks.entries()) {
          const sizes = night.tables.map(({ playerIds }) => playerIds.length);
          expect(night.state.rounds).toHaveLength(round + 1);
          expect(night.tables.flatMap(({ playerIds }) => playerIds).sort()).toEqual(expected.sort());
          expect(
            sizes
              .filter((size) => size !== 4)
              .sort((one, other) => one - other)
              .join(),
          ).toBe(expected.length === 2 ? '2' : ['', '5', '3,3', '3'][expected.length % 4]);

          const random = seededRandom(seed);
          const some = () =>
            currentEntrants(night.state).flatMap(({ playerId }) => (random() < leaving ? [playerId] : []));
          const quitters = some();
          const finishers = expected.filter((id) => !quitters.includes(id));
          night.play(Object.fromEntries(quitters.map((id) => [id, [0, 'unfinished']])));
          for (const playerId of some()) night.input({ type: 'withdraw', by: playerId, playerId });
          for (let count = 0; count < entering; count++) night.enter(`p${Math.floor(random() * 300)}`);
          night.away = new Set(some());
          expected = currentEntrants(night.state).flatMap(({ playerId: id }) =>
            finishers.includes(id) || !night.away.has(id) ? [id] : [],
          );
          night.wait(30_000);
          if (expected.length < 2) break;
        }
        expect(foldTournament(night.log)).toEqual(night.state);
      },
    ),
    {
      numRuns: 60,
      examples: [
        [2, [{ entering: 0, seed: '', leaving: 0 }]],
        [256, Array(3).fill({ entering: 40, seed: '', leaving: 0.05 })],
      ],
    },
  );
});

describe('a tournament', () => {
  it('plays its rounds with a break between them, and hears of each table once', () => {
    const night = started('a b c', { rounds: 2 }).wait(MINUTE).play({ a: 9 }).play({ a: -9 });
    expect([
      dueAt(night.state),
      night.wait(29_999).state.rounds.length,
      night.wait(1).state.rounds.length,
    ]).toEqual([90_000, 1, 2]);
    expect(night.play().state).toMatchObject({ status: 'finished', endedAt: 90_000 });
    expect(scores(night)[0]).toEqual([1, 'a', 9, 0]);
  });

  it('starts at its time, once two have entered, and is cancelled a week after it was due or last edited', () => {
    const night = new Night('a', { startsAt: MINUTE }).wait(DAY);
    expect(night.state.status).toBe('open');
    night.enter('b');
    expect(night.tables).toHaveLength(1);

    const forgotten = new Night('a b').wait(DAY);
    forgotten.control('edit', { changes: { title: 'Saturday' } });
    expect([forgotten.wait(7 * DAY - 1).state.status, forgotten.wait(1).state.status]).toEqual([
      'open',
      'cancelled',
    ]);
  });

  it('holds the next round during a pause, for a day at most', () => {
    const night = started('a b');
    night.control('pause');
    expect(night.play().wait(DAY - 1).state.rounds).toHaveLength(1);
    expect(night.wait(1).state).toMatchObject({ pausedAt: null, rounds: { length: 2 } });
    night.control('pause');
    night
      .play()
      .wait(60 * MINUTE)
      .control('resume');
    expect(night.state.rounds).toHaveLength(3);
  });

  it('waits ten minutes for two to seat', () => {
    const [ended, rescued] = [0, 1].map(() => {
      const night = started('a b');
      night.away.add('b');
      return night.play({ b: [0, 'unfinished'] }).wait(30_000 + 10 * MINUTE - 1);
    });
    rescued.away.clear();
    expect([ended.wait(1).state.status, rescued.wait(0).state.rounds.length]).toEqual(['finished', 2]);
  });

  it('drops the round in play when it is ended, and is cancelled if that was the first', () => {
    const [early, later] = [started('a b'), started('a b').play({ a: 4, b: -4 }).wait(30_000)];
    for (const night of [early, later]) night.control('end');
    expect([early.state.status, later.play({ b: 50 }).state.status]).toEqual(['cancelled', 'finished']);
    expect(scores(later)).toEqual([
      [1, 'a', 4],
      [2, 'b', -4],
    ]);
  });

  it('refuses an entry by its cause', () => {
    const night = new Night(Array.from({ length: 256 }, (_, index) => `p${index}`).join(' '), {
      kind: 'human',
    });
    expect([night.enter('p0'), night.enter('late'), night.enter('robot', 'bot')]).toEqual([
      undefined,
      'tournament_full',
      'wrong_kind',
    ]);
    night.control('withdraw', { playerId: 'p0' });
    night.input({ type: 'withdraw', by: 'p1', playerId: 'p1' });
    expect([
      night.enter('p0'),
      night.enter('p1'),
      night.input({ type: 'withdraw', by: 'p1', playerId: 'p2' }),
    ]).toEqual(['barred', undefined, 'not_host']);
    night.control('end');
    expect(night.enter('late')).toBe('wrong_status');
  });

  it('takes any edit before the start, and after it only those that change no score', () => {
    const night = new Night('a b', { rules: { jokers: true } });
    const edit = (changes) => night.control('edit', { changes });
    expect([edit({ hands: 1, rules: { turnCount: 1 } }), edit({ kind: 'bot' })]).toEqual([
      undefined,
      'wrong_kind',
    ]);
    expect(night.state.settings.rules).toEqual({ jokers: true, turnCount: 1 });
    expect(night.input({ type: 'start', by: 'a' })).toBe('not_host');
    night.control('start');
    night.play().wait(30_000).play();
    expect([edit({ hands: 2 }), edit({ rounds: 1 }), edit({ hands: 1, rounds: 4 })]).toEqual([
      'wrong_status',
      'invalid',
      undefined,
    ]);
    edit({ rounds: 2 });
    expect(night.state.status).toBe('finished');
  });
});

it('takes ten entries from one player, so that nobody can fill the log', () => {
  const night = new Night('');
  const refusals = Array.from({ length: 11 }, () => {
    const refusal = night.enter('a');
    night.input({ type: 'withdraw', by: 'a', playerId: 'a' });
    return refusal;
  });
  expect(refusals.indexOf('barred')).toBe(10);
  expect(night.log).toHaveLength(21);
});

describe('the standings', () => {
  it('give a round that is missed or given up the lowest lead that was finished, or the seat’s own if that is lower', () => {
    const night = started('a b c d e').play({
      a: 10,
      b: -4,
      c: [30, 'unfinished'],
      d: [-20, 'absent'],
      e: 1 / 3,
    });
    night.enter('late');
    night.input({ type: 'withdraw', by: 'c', playerId: 'c' });
    expect(scores(night)).toEqual([
      [1, 'a', 10],
      [2, 'e', 1 / 3],
      [3, 'b', -4],
      [3, 'c', -4],
      [3, 'late', -4],
      [6, 'd', -20],
    ]);
  });

  it('score 0 for all if nobody finished', () => {
    expect(scores(started('a b').play({ a: [5, 'unfinished'], b: [-5, 'absent'] }))).toEqual([
      [1, 'a', 0],
      [1, 'b', 0],
    ]);
  });

  it('never pay more for quitting than for finishing with the same lead', () => {
    const leads = fc.array(fc.integer({ min: -90, max: 90 }), { minLength: 4, maxLength: 4 });
    fc.assert(
      fc.property(leads, ([a, b, c, d]) => {
        const [stayed, quit] = ['finished', 'unfinished'].map((part) =>
          standingsOf(started('a b c d').play({ a: [a, part], b, c, d }).state).find(
            ({ playerId }) => playerId === 'a',
          ),
        );
        expect(quit.score).toBeLessThanOrEqual(stayed.score);
      }),
    );
  });

  it('never score a missed round above 0, though stand-ins took all the losses', () => {
    const night = started('a b').play({ a: 90, b: [-90, 'absent'] });
    night.enter('late');
    expect(scores(night)).toContainEqual([2, 'late', 0]);
  });

  it('count as finished only those who won or lost', () => {
    const results = ['won', 'lost', 'void', 'gave_up', 'no_show'].map((outcome) => ({ outcome }));
    expect(tableResultsOf({ results }).map(({ part }) => part)).toEqual([
      'finished',
      'finished',
      'unfinished',
      'unfinished',
      'absent',
    ]);
  });
});

it('scores a league night by the share of the field that was beaten, and sums the best nights', () => {
  const night = (given) =>
    Object.entries(given).map(([playerId, score]) => ({
      playerId,
      score: score ?? 99,
      played: score !== null,
    }));
  const season = [
    night({ a: 9, b: 2, c: 2, d: null }),
    night({ b: 5, a: -5 }),
    night({ c: 3, a: 1, b: 0, d: -1, e: -3 }),
  ];
  expect(leagueStandings(season)).toEqual([
    { playerId: 'a', rank: 1, score: 175, nights: [100, 0, 75] },
    { playerId: 'b', rank: 1, score: 175, nights: [25, 100, 50] },
    { playerId: 'c', rank: 3, score: 125, nights: [25, null, 100] },
    { playerId: 'd', rank: 4, score: 25, nights: [null, null, 25] },
    { playerId: 'e', rank: 5, score: 0, nights: [null, null, 0] },
  ]);
  expect(leagueStandings(season, 2).map(({ score }) => score)).toEqual([175, 150, 125, 25, 0]);
});
