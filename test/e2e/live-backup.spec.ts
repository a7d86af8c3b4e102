import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { emptyFolder, removeFolders } from '../embedded/folders.js';
import { type Backend, freshBackend, freshEmbedded, TEST_DATABASE_URL } from './backend.js';
import { dealt, joined } from './plain-client.js';
import { Nertz, runNertz } from './process.js';
import { eventually, TestServer } from './server.js';

// From the embedded database to Postgres if there is one, and otherwise to a new folder.
const [source, target] = [new TestServer(), new TestServer()];
let scratch: string;

const startCopy = (to: string) => new Nertz(['copy', to], { ...source.backend.env, TMPDIR: scratch });

beforeAll(async () => {
  scratch = await emptyFolder();
  source.backend = await freshEmbedded();
  target.backend = TEST_DATABASE_URL
    ? await freshBackend()
    : ({ env: { NERTZ_DATA_DIR: await emptyFolder() }, remove: async () => {} } as Backend);
  await source.start();
});

afterAll(async () => {
  await source.stop();
  await target.process?.signal('SIGKILL');
  await target.backend.remove();
  await removeFolders();
});

it('leaves no database behind a copier that is killed', async () => {
  const folder = target.backend.env.NERTZ_DATA_DIR ?? (await emptyFolder());
  // The copier waits at a named pipe, with half of the files copied.
  const pipe = join(source.backend.env.NERTZ_DATA_DIR, 'postgres', 'global', 'pipe');
  execFileSync('mkfifo', [pipe]);
  const copier = startCopy(folder);
  await eventually(() => expect(existsSync(join(folder, 'postgres.new', 'global', 'pipe'))).toBe(true));
  await copier.signal('SIGKILL');
  await rm(pipe);
  expect(await runNertz(['copy', await emptyFolder()], { NERTZ_DATA_DIR: folder })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('holds no database'),
  });
});

it('copies a server in mid-play, and every match in the copy verifies', async () => {
  const host = await source.signUp();
  const match = (maxHands: number, paceMs: number) =>
    source.createMatch(host, {
      seats: Array(2).fill({ kind: 'bot', level: 'hard', paceMs }),
      rules: { maxHands, targetScore: 1000, nertzPileSize: 3, countdownMs: 0 },
    });
  await Promise.all([match(1, 0), match(200, 200)]);
  await eventually(async () => expect(await source.backend.query('SELECT FROM replays')).toHaveLength(1));
  const { id, players, clients } = await dealt(source, 2, { rules: { idleResetMs: null } });
  const acks = [];
  let playing = true;
  const play = (async () => {
    while (playing) acks.push(await clients[0].send({ type: 'turn' }));
  })();
  await eventually(() => expect(acks.length).toBeGreaterThan(20));

  const heads = await source.backend.query('SELECT match_id, seq FROM match_heads');
  const [heard, acked] = [[...clients[0].events], acks.length];
  const copier = startCopy(target.backend.env.DATABASE_URL ?? target.backend.env.NERTZ_DATA_DIR);
  await copier.exited;
  playing = false;
  await play;
  await source.kill();
  expect([await copier.exited, copier.stderr]).toEqual([0, '']);
  expect(copier.stdout).toMatch(/ 3 {2}players\n/);
  expect(acks.length).toBeGreaterThan(acked);
  expect(acks.filter(({ ok }) => !ok)).toEqual([]);
  expect(await readdir(scratch)).toEqual([]);

  await target.start();
  const back = await joined(target, players[0], id, { afterSeq: 0 });
  expect(back.events).toEqual(expect.arrayContaining(heard));
  await back.sees('MatchResumed');
  expect(await back.send({ type: 'turn' })).toMatchObject({ ok: true });

  const files = [];
  for (const { match_id, seq } of heads as { match_id: string; seq: number }[]) {
    // Ending a match puts the hand that was in play into its replay.
    await target.as(match_id === id ? players[0] : host).post(`/v1/matches/${match_id}/end`);
    const { body } = await target.http.get(`/v1/matches/${match_id}/replay`).expect(200);
    expect(body.events.length).toBeGreaterThanOrEqual(seq);
    expect(body.events.at(-1).type).toBe('MatchEnded');
    files.push(join(scratch, `${match_id}.json`));
    await writeFile(files.at(-1), JSON.stringify(body));
  }
  expect(files).toHaveLength(3);
  expect(await runNertz(['verify', ...files])).toMatchObject({ code: 0 });
});
