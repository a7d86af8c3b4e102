import assert from 'node:assert';
import { beforeAll, expect, it } from '@jest/globals';
import { PROJECTIONS, Rebuild } from '#nertz/projections';
import { removeBotMatches } from '#nertz/store';
import { readSettings } from '../../apps/cli/src/service/settings.js';
import { type Account, type Played, useArchive } from './analytics-archive.js';
import { Nertz } from './process.js';
import { eventually, useServer } from './server.js';

const server = useServer();
const archive = useArchive(server);
const query = (text: string, ...values: unknown[]) => server.backend.query(text, values);

let ada: Account;

const remove = (date: string, signal?: AbortSignal) =>
  removeBotMatches(archive.source, PROJECTIONS, 30, { now: () => Date.parse(date), signal });

async function botMatch(date: string, rules = {}) {
  const match = await archive.add(['hard', 'hard'], date, {
    hostId: ada.id,
    visibility: 'public',
    rules: { maxHands: 1, ...rules },
  });
  for (const { kind, match_id, seq } of await query('TABLE owed_work'))
    await archive.runJob(kind, match_id, seq);
  return match;
}

/** The tables in which a match has rows, by the catalogue and not by any list. */
async function tablesWith({ id }: Played) {
  const columns = await archive.source.query<
    Record<string, string>[]
  >(`SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = current_schema() AND data_type = 'uuid' ORDER BY 1`);
  const rows = await archive.source.query(
    columns
      .map(
        (each) =>
          `SELECT '${each.table_name}' AS name FROM ${each.table_name} WHERE ${each.column_name} = $1`,
      )
      .join(' UNION '),
    [id],
  );
  return rows.map(({ name }) => name).sort();
}

beforeAll(async () => {
  ada = await server.signUp('Ada');
  await eventually(async () => assert.equal((await query('TABLE projections')).length, PROJECTIONS.length));
});

it('knows how each projection keeps its rows', async () => {
  const byMatch = await query(
    "SELECT table_name FROM information_schema.columns WHERE column_name = 'match_id'",
  );
  const others = PROJECTIONS.flatMap(({ tables }) => tables).filter(
    (name) => !byMatch.some(({ table_name }) => table_name === name),
  );
  // Ratings are of accounts only. A new table needs a match_id, or its own step in RemovalStore.
  expect(others).toEqual(['matches', 'rating_history', 'ratings']);
});

it('removes old matches of bots alone with all their rows, and nothing else', async () => {
  const played = await archive.add([ada, 'hard'], '2020-01-01', {
    visibility: 'unlisted',
    rules: { maxHands: 1 },
  });
  const [old, older, recent] = [
    await botMatch('2020-01-03'),
    await botMatch('2020-01-02'),
    await botMatch('2020-02-20'),
  ];
  await query('UPDATE matches SET rematch_id = $1 WHERE id = $2', old.id, played.id);
  await query("INSERT INTO hand_reports (match_id, hand, version) VALUES ($1, 1, '1')", old.id);
  const { body: feed } = await server.http.get('/v1/results?limit=1').expect(200);
  const kept = [await tablesWith(played), await tablesWith(recent)];
  expect(await tablesWith(old)).toEqual([
    'archived_events',
    'archived_moves',
    'hand_reports',
    'match_heads',
    'matches',
    'player_hands',
    'replays',
  ]);

  // Made on that day, it ended a little later.
  expect(await remove('2020-02-01T00:00:01Z')).toBe(0);
  const counts = await Promise.all([1, 2, 3].map(() => remove('2020-03-01')));
  expect(counts.reduce((sum, count) => sum + count)).toBe(2);
  for (const match of [old, older]) {
    expect(await tablesWith(match)).toEqual(['removed_matches']);
    for (const path of ['', '/replay']) await server.http.get(`/v1/matches/${match.id}${path}`).expect(404);
  }
  expect([await tablesWith(played), await tablesWith(recent)]).toEqual(kept);
  expect((await server.as(ada).get(`/v1/matches/${played.id}`).expect(200)).body).not.toHaveProperty(
    'rematchId',
  );
  const { body: rest } = await server.http.get(`/v1/results?after=${feed.nextAfter}`).expect(200);
  expect(rest.items.map(({ id }) => id)).toEqual([recent.id]);

  // A job that was under way writes a row afterwards.
  await query("INSERT INTO hand_reports (match_id, hand, version) VALUES ($1, 1, '1')", old.id);
  await remove('2020-03-01T00:11Z');
  expect([await tablesWith(old), await tablesWith(older)]).toEqual([[], []]);
});

it('hides a match whole although it is cut short, and finishes later', async () => {
  const match = await botMatch('2020-01-05', { maxHands: 6, targetScore: 1000 });
  let steps = 0;
  const signal = {
    throwIfAborted() {
      if (++steps === 3) throw new Error('crash');
    },
  };
  await expect(remove('2020-03-02', signal as AbortSignal)).rejects.toThrow('crash');
  expect(await tablesWith(match)).toEqual(expect.arrayContaining(['archived_moves', 'removed_matches']));
  await server.http.get(`/v1/matches/${match.id}/replay`).expect(404);
  const failures = [];
  await new Rebuild(archive.source).run({ onFailure: (id) => failures.push(id) });
  expect(failures).toEqual([]);
  await remove('2020-03-03');
  expect(await tablesWith(match)).toEqual([]);
});

it.each([
  ['it owes work', "INSERT INTO owed_work VALUES ($1, 1, 'facts', 0, 'infinity')", 'DELETE FROM owed_work'],
  [
    'it is in memory',
    'UPDATE match_heads SET owner = (SELECT id FROM gateways) WHERE match_id = $1',
    'UPDATE match_heads SET owner = NULL',
  ],
  [
    'a rebuild runs',
    "INSERT INTO rebuild_progress VALUES ('{}', $1, 'infinity')",
    'DELETE FROM rebuild_progress',
  ],
  [
    'summaries are of an earlier release',
    "UPDATE projections SET version = $1 WHERE name = 'summary'",
    `UPDATE projections SET version = '${PROJECTIONS[0].version}' WHERE name = 'summary'`,
  ],
])('leaves a match while %s', async (_why, hold, letGo) => {
  const { id } = await botMatch('2020-01-06');
  await query(hold, id);
  expect(await remove('2020-03-04')).toBe(0);
  await query(letGo);
  expect(await remove('2020-03-04')).toBe(1);
});

it.each(['0', '0.0', '-1', '30d'])('refuses %s as the number of days', (days) => {
  expect(() => readSettings({ NERTZ_KEEP_BOT_MATCH_DAYS: days })).toThrow('must be a number of days above 0');
});

it('is done by a worker that has the setting', async () => {
  const match = await botMatch('2020-01-07');
  const worker = new Nertz(['worker'], {
    ...server.backend.env,
    NERTZ_GATEWAY_URL: server.url,
    NERTZ_KEEP_BOT_MATCH_DAYS: '30',
  });
  try {
    await eventually(async () => expect(await tablesWith(match)).toEqual(['removed_matches']));
  } finally {
    await worker.signal('SIGKILL');
  }
});
