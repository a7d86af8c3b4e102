import { beforeAll, expect, it } from '@jest/globals';
import { PROJECTIONS, Rebuild } from '#nertz/projections';
import { MAX_FAILURES, OwedWorkStore } from '#nertz/store';
import { type Account, type Played, useArchive } from './analytics-archive.js';
import { runNertz } from './process.js';
import { eventually, useServer } from './server.js';

const server = useServer();
const archive = useArchive(server);
const query = (text: string, ...values: unknown[]) => server.backend.query(text, values);

let ada: Account, bo: Account, match: Played;

const get = async (path: string) => (await server.as(ada).get(`/v1/${path}`).expect(200)).body;
const answers = () =>
  Promise.all(
    ['hands', 'leaderboard', 'players/me/analytics', 'players/me/ratings', `matches/${match.id}/replay`].map(
      get,
    ),
  );
const metrics = async () => (await server.http.get('/metrics')).text;

beforeAll(async () => {
  [ada, bo] = [await server.signUp('Ada'), await server.signUp('Bo')];
  match = await archive.add([ada, bo], '2026-03-01');
  await archive.add([bo, ada], '2026-03-02');
  await archive.release();
});

it('names every table that follows from the log', async () => {
  const sources = [
    'admin_log',
    'events',
    'archived_events',
    'archived_moves',
    'daily_attempts',
    'daily_deals',
    'drill_reviews',
    'drills',
    'match_heads',
    'players',
    'tournament_events',
  ];
  const upkeep = [
    'bot_tokens',
    'gateways',
    'inbox',
    'last_seen',
    'migrations',
    'orders',
    'owed_work',
    'projections',
    'rebuild_progress',
    'removed_matches',
    'seekers',
    'tournaments',
  ];
  const tables = await query('SELECT tablename FROM pg_tables WHERE schemaname = current_schema()');
  expect(new Set(tables.map(({ tablename }) => tablename))).toEqual(
    new Set([...sources, ...upkeep, ...PROJECTIONS.flatMap((projection) => projection.tables)]),
  );
});

it('sets aside a job that always fails, waits for it no longer, and tries it again in a rebuild', async () => {
  const before = await get('players/me/analytics');
  const { id } = await archive.add([ada, bo], '2026-03-03', { rules: { maxHands: 1 } });
  await query(`ALTER TABLE player_hands ADD CONSTRAINT cursed CHECK (match_id <> '${id}')`);
  await eventually(async () => {
    await query('UPDATE owed_work SET remind_at = now()');
    expect(await query('SELECT kind, failures FROM owed_work')).toEqual([
      { kind: 'facts', failures: MAX_FAILURES },
    ]);
  });
  await eventually(() =>
    expect(server.logs).toMatch(new RegExp(`"facts","matchId":"${id}".*cursed.*A job was set aside`)),
  );
  expect(await metrics()).toContain('nertz_jobs_set_aside{projection="facts"} 1');
  await query('UPDATE owed_work SET remind_at = now()');
  expect(await new OwedWorkStore(archive.source).overdue()).toEqual([]);
  expect(await get('players/me/analytics')).toMatchObject({
    pending: 0,
    totals: { hands: before.totals.hands },
  });

  await query('ALTER TABLE player_hands DROP CONSTRAINT cursed');
  expect(await runNertz(['rebuild'], server.backend.env)).toMatchObject({ code: 0 });
  expect((await get('players/me/analytics')).totals.hands).toBe(before.totals.hands + 1);
  expect(await metrics()).toContain('nertz_jobs_set_aside{projection="facts"} 0');
});

it('does not wait for a job that has failed once', async () => {
  let looks = 0;
  const counting = { query: (...args) => (looks++, archive.source.query(...args)) };
  await query("INSERT INTO owed_work VALUES ($1, 1, 'facts', 0, 'infinity', 1)", match.id);
  expect(await new OwedWorkStore(counting).waitFor({ kinds: ['facts'], playerId: ada.id })).toBe(1);
  expect(looks).toBe(1);
  await query('DELETE FROM owed_work');
});

it("starts no rebuild while another release's gateway could end matches that owe less", async () => {
  const rebuild = new Rebuild(archive.source, [PROJECTIONS[0]]);
  await query("INSERT INTO gateways VALUES (gen_random_uuid(), 'older', 'older', 'infinity')");
  expect(await rebuild.lock()).toBe(false);
  await query("DELETE FROM gateways WHERE url = 'older'");
  expect([await rebuild.lock(), await rebuild.lock()]).toEqual([true, false]);
  await query('DELETE FROM rebuild_progress');
});

it('builds the rows of other versions again at the next start, and leaves the rest alone', async () => {
  const before = await answers();
  const versions = Object.fromEntries(PROJECTIONS.map(({ name, version }) => [name, version]));
  await query("INSERT INTO hand_reports (match_id, hand, version) VALUES ($1, 1, 'kept')", match.id);
  await query(`
    UPDATE player_hands SET points = 99; UPDATE rating_history SET mu = 0; DELETE FROM ratings; DELETE FROM replays;
    UPDATE projections SET version = '0' WHERE name IN ('facts', 'results'); DELETE FROM projections WHERE name = 'replay'`);
  expect(await answers()).not.toEqual(before);
  await server.kill();
  await server.start();
  await eventually(async () => {
    const built = await query('TABLE projections');
    expect(Object.fromEntries(built.map(({ name, version }) => [name, version]))).toEqual(versions);
  });
  expect(await answers()).toEqual(before);
  expect(await query('SELECT FROM replays')).toHaveLength(3);
  expect(await query('SELECT version FROM hand_reports')).toEqual([{ version: 'kept' }]);
});
