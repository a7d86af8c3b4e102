import { beforeAll, describe, expect, it } from '@jest/globals';
import { fold } from '#nertz/domain';
import { rateMatch, sidesOf } from '#nertz/analysis';
import { NertzClient } from '#nertz/client';
import { Rebuild } from '#nertz/projections';
import { leaderboardSchema, profileSchema, type Skill } from '#nertz/protocol';
import { type Account, eventsOf, type Played, useArchive } from './analytics-archive.js';
import { caughtUp } from './caught-up.js';
import { runNertz } from './process.js';
import { useServer } from './server.js';

const server = useServer();
const archive = useArchive(server);

let ada: Account, bo: Account, program: Account;
const matches: Played[] = [];

const get = async (path: string) => (await server.as(ada).get(`/v1/${path}`).expect(200)).body;

/** Everything that the API says on the strength of derived rows. */
async function answers() {
  const paths = [
    'hands?limit=200',
    'leaderboard',
    'leaderboard?kind=bot',
    ...matches.map(({ id }) => `matches/${id}/replay`),
    ...[ada, bo, program].flatMap(({ id }) => [
      `players/${id}/analytics?groupBy=opponent`,
      `players/${id}/ratings`,
    ]),
  ];
  const bodies = [];
  for (const path of paths) bodies.push(await get(path));
  return bodies;
}

const jobsOf = (match: Played) => [
  ...eventsOf('HandEnded', match).map(
    ({ seq }) =>
      () =>
        archive.runJob('facts', match.id, seq),
  ),
  () => archive.runJob('results', match.id, match.log.length),
];

beforeAll(async () => {
  [ada, bo, program] = [
    await server.signUp('Ada'),
    await server.signUp('Bo'),
    await server.signUp('Hal', 'bot'),
  ];
  const tables = [
    [ada, bo],
    [bo, program, ada],
    [ada, 'hard'],
    [bo, ada],
    [program, ada],
  ] as const;
  for (const [day, seats] of tables.entries())
    matches.push(await archive.add([...seats], `2026-03-0${day + 1}`));
  matches.push(await archive.add([ada, bo], '2026-03-09', { rules: { maxHands: 3 } }));
  // The newest rated match is counted first, from its end to its start. For the rest, jobs race each other.
  for (const job of jobsOf(matches[4]).reverse()) await job();
  for (const match of matches)
    await Promise.all(
      jobsOf(match)
        .slice(0, -1)
        .map((job) => job()),
    );
  await Promise.all([matches[0], ...matches].map(({ id, log }) => archive.runJob('results', id, log.length)));
  await archive.source.query('DELETE FROM owed_work');
});

describe('ratings', () => {
  it('number each rated match once, and equal rating them one by one in that order', async () => {
    const order = await archive.source.query('SELECT number, match_id FROM rated_matches ORDER BY number');
    expect(order.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5]);
    expect(order[0].match_id).toBe(matches[4].id);
    const known = new Map<string, Skill>();
    const history = [];
    for (const { match_id: matchId } of order) {
      const log = matches.find(({ id }) => id === matchId)?.log;
      for (const { playerId, tooFast: _tooFast, ...skill } of rateMatch(sidesOf(fold(log)), known)) {
        known.set(playerId, skill);
        if (playerId === ada.id) history.unshift({ matchId, ...skill });
      }
    }
    const first = await get('players/me/ratings?limit=3');
    const rest = await get(`players/me/ratings?cursor=${first.nextCursor}`);
    expect([...first.items, ...rest.items]).toMatchObject(history);
    const { rating, mu, sigma } = history[0];
    expect(profileSchema.parse(await get('players/me')).rating).toMatchObject({
      rating,
      mu,
      sigma,
      matches: 5,
    });
  });

  it("rank users' bots apart, a page at a time", async () => {
    const first = leaderboardSchema.parse(await get('leaderboard?limit=1'));
    const second = await get(`leaderboard?limit=1&cursor=${first.nextCursor}`);
    const [top, next] = [...first.items, ...second.items];
    const rank = top.rating === next.rating ? 1 : 2;
    expect([top.rank, next.rank, second.nextCursor]).toEqual([1, rank, null]);
    expect(top.rating).toBeGreaterThanOrEqual(next.rating);
    expect((await get(`players/${next.id}`)).rating.rank).toBe(rank);
    expect((await get('leaderboard?kind=bot')).items).toMatchObject([{ name: 'Hal', rank: 1, matches: 2 }]);
  });

  it("keep an unlisted match's id from strangers", async () => {
    const { items } = (await server.http.get(`/v1/players/${bo.id}/ratings`)).body;
    expect(items.map(({ matchId }) => matchId)).toEqual([null, null, null]);
  });
});

it('changes nothing when every job runs again', async () => {
  const before = await answers();
  for (const job of matches.flatMap(jobsOf)) await job();
  expect(await answers()).toEqual(before);
});

it('resumes a rebuild that was cut short, mends every derived row, and gives the same answers', async () => {
  const before = await answers();
  await archive.source.query(`
    UPDATE player_hands SET points = 99; UPDATE player_matches SET opponents = '{x}', won = true;
    DELETE FROM player_hands WHERE hand = 1; UPDATE rating_history SET mu = 0; DELETE FROM ratings;
    UPDATE rated_matches SET sides = '[]';
    INSERT INTO hand_reports (match_id, hand, version) SELECT id, 1, 'stale' FROM matches`);
  expect(await answers()).not.toEqual(before);
  const onProgress = (_stage: string, done: number) => {
    if (done === 2) throw new Error('Cut short');
  };
  const options = { onProgress, onFailure() {} };
  await expect(new Rebuild(archive.source).run(options)).rejects.toThrow('Cut short');
  const { code, stdout } = await runNertz(['rebuild'], server.backend.env);
  expect(stdout).toMatch(/^Resuming.*2\.\nmatches: 3 of 6\n.*ratings: 5 of 5\n.*Matches: 6\. Rated: 5\.\n$/s);
  expect(code).toBe(0);
  expect(await answers()).toEqual(before);
  expect(await archive.source.query('SELECT FROM replays')).toHaveLength(6);
  expect(await archive.source.query('TABLE hand_reports')).toEqual([]);
});

it('keeps answers whole during a rebuild, and goes on past a match that it cannot read', async () => {
  const before = await answers();
  const setFormat = (version: number) =>
    archive.source.query('UPDATE archived_events SET version = $1 WHERE match_id = $2', [
      version,
      matches[0].id,
    ]);
  await setFormat(99);
  const failed: string[] = [];
  let done = false;
  const options = { onFailure: (id: string) => failed.push(id) };
  const rebuilt = new Rebuild(archive.source).run(options).finally(() => (done = true));
  do expect(await answers()).toEqual(before);
  while (!done);
  expect(await rebuilt).toMatchObject({ matches: 6, rated: 5 });
  expect(failed).toEqual([matches[0].id]);
  const owed = await archive.source.query(
    'SELECT kind FROM owed_work WHERE match_id = $1 ORDER BY kind',
    failed,
  );
  expect(owed.map(({ kind }) => kind)).toEqual(['archive', 'facts', 'replay', 'results', 'summary']);
  await setFormat(1);
  await archive.release();
  expect(await answers()).toEqual(before);
});

it('rates a live match that its host ends as a loss, in time for the next request', async () => {
  const client = new NertzClient({ url: server.url });
  await client.signUp({ name: 'Quitter' });
  expect((await client.me()).rating).toBeNull();
  const { id } = await client.createMatch({
    rules: { countdownMs: 0 },
    seats: [{ kind: 'me' }, { kind: 'bot', level: 'easy' }],
  });
  const table = await client.join(id);
  await table.send({ type: 'ready' });
  await table.send({ type: 'turn' });
  await client.endMatch(id);
  table.close();
  expect((await caughtUp(() => client.me())).rating?.rating).toBeLessThan(1000);
  expect((await client.getAnalytics()).totals).toMatchObject({ matches: 1, wins: 0, hands: 0 });
});
