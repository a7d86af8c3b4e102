import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { startEmbedded } from '#nertz/embedded';
import { freshBackend, freshEmbedded } from './backend.js';
import { dealt, joined } from './plain-client.js';
import { runNertz } from './process.js';
import { eventually, TestServer } from './server.js';

// From the embedded database to Postgres if there is one, and otherwise to another folder.
const [source, target] = [new TestServer(), new TestServer()];
const copy = () =>
  runNertz(
    ['copy', target.backend.env.DATABASE_URL ?? target.backend.env.NERTZ_DATA_DIR],
    source.backend.env,
  );

beforeAll(async () => {
  source.backend = await freshEmbedded();
  target.backend = await freshBackend();
  await source.start();
});

afterAll(async () => {
  await source.stop();
  await target.process?.signal('SIGKILL');
  await target.backend.remove();
});

/** Every row of every table, read while no server is running. */
async function contentsOf({ env, query }) {
  const embedded = env.NERTZ_DATA_DIR ? await startEmbedded(env.NERTZ_DATA_DIR) : null;
  try {
    const contents = {};
    const tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'gateways'";
    for (const { tablename } of await query(tables)) {
      const rows = await query(`SELECT t::text AS row FROM ${tablename} t`);
      contents[tablename] = rows.map(({ row }) => row).sort((a, b) => (a < b ? -1 : 1));
    }
    return contents;
  } finally {
    await embedded?.stop();
  }
}

it('moves every row, so that tokens, replays and a hand in play carry on in the copy', async () => {
  const host = await source.signUp('Zoë "NULL" \\ {名}');
  const bot = { kind: 'bot', level: 'hard', paceMs: 0 };
  const over = await source.createMatch(host, {
    seats: [bot, bot],
    rules: { maxHands: 1, nertzPileSize: 3, countdownMs: 0 },
    tags: ['NULL', 'a,"b"\\{c}'],
  });
  const { id, players, clients } = await dealt(source, 2);
  await Promise.all(Array.from({ length: 100 }, () => clients[0].send({ type: 'turn' })));
  await eventually(async () => expect(await source.backend.query('SELECT FROM replays')).toHaveLength(1));
  const { body: replay } = await source.http.get(`/v1/matches/${over.id}/replay`).expect(200);
  await source.process.signal('SIGTERM');

  expect(await copy()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/ 3 {2}players\n/),
    stderr: '',
  });
  expect(await copy()).toMatchObject({ code: 1, stderr: expect.stringContaining('already holds players') });
  const original = await contentsOf(source.backend);
  expect(original.events.length).toBeGreaterThan(100);
  expect(await contentsOf(target.backend)).toEqual(original);

  await target.start();
  await target.http.get(`/v1/matches/${over.id}/replay`).expect(200, replay);
  const back = await joined(target, players[0], id, { afterSeq: 0 });
  expect(back.view.seats[0].waste).toEqual(clients[0].view.seats[0].waste);
  await back.sees('MatchResumed');
  expect(await back.send({ type: 'turn' })).toMatchObject({ ok: true });
});
