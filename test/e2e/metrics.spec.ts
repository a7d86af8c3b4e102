import { spawnSync } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { findProgram } from '../find-program.js';
import { freshBackend } from './backend.js';
import { dealt } from './plain-client.js';
import { Nertz, runNertz } from './process.js';
import { scrape } from './scrape.js';
import { eventually, TestServer } from './server.js';

const PROMTOOL = findProgram(['promtool']);

// A gateway without a worker, so that jobs wait.
const server = new TestServer();
let worker, workerUrl;

beforeAll(async () => {
  server.backend = await freshBackend();
  if (server.backend.env.DATABASE_URL) await runNertz(['migrate'], server.backend.env);
  server.process = new Nertz(['gateway'], { PORT: '0', ...server.backend.env });
  [, server.url] = await server.process.prints(/running at (\S+)\n/);
});

afterAll(async () => {
  await worker?.signal('SIGKILL');
  await server.stop();
});

it('counts commands, commits, tables, sockets and requests', async () => {
  const { id, clients } = await dealt(server, 2);
  await clients[0].send({ type: 'turn' });
  await clients[0].send({ type: 'call' });
  await clients[0].send({ type: 'cheat' });
  await server.http.get('/metrics').expect('Content-Type', /^text\/plain;.*version=0\.0\.4/);
  await server.http
    .get('/healthz')
    .set('Origin', 'https://any.example')
    .expect('Access-Control-Allow-Origin', '*');
  const metrics = await scrape(server.url);
  const [{ seq }] = await server.backend.query('SELECT seq FROM match_heads WHERE match_id = $1', [id]);
  expect(metrics).toMatchObject({
    'nertz_commands_total{outcome="ok"}': 3,
    'nertz_commands_total{outcome="nertz_not_empty"}': 1,
    'nertz_commands_total{outcome="invalid"}': 1,
    // The first event is written with the match itself.
    nertz_commit_events_sum: seq - 1,
    nertz_commit_matches_sum: metrics.nertz_commit_seconds_count,
    'nertz_tables{status="playing"}': 1,
    'nertz_tables{status="lobby"}': 0,
    'nertz_sockets{kind="client"}': 2,
    'nertz_request_seconds_count{method="POST",route="/v1/players",status="201"}': 2,
  });
  expect(metrics.nertz_commit_seconds_sum).toBeGreaterThan(0);
  expect(metrics.nodejs_eventloop_lag_p99_seconds).toBeGreaterThan(0);
  await eventually(async () =>
    expect((await scrape(server.url))['nertz_table_delay_seconds{quantile="1"}']).toBeGreaterThanOrEqual(
      0.01,
    ),
  );
  for (const client of clients) client.close();
  await eventually(async () =>
    expect(await scrape(server.url)).toMatchObject({ 'nertz_sockets{kind="client"}': 0 }),
  );
});

it('shows jobs waiting until a worker comes, which has probes and metrics of its own', async () => {
  await server.createMatch(await server.signUp(), { seats: [{ kind: 'bot' }, { kind: 'bot' }] });
  await eventually(async () =>
    expect(
      (await scrape(server.url))['nertz_queue_jobs{queue="bot-matches",state="waiting"}'],
    ).toBeGreaterThan(0),
  );
  worker = new Nertz(['worker'], {
    ...server.backend.env,
    NERTZ_GATEWAY_URL: server.url,
    NERTZ_WORKER_PORT: '0',
  });
  await worker.prints(/is running/);
  const { url } = await eventually(() =>
    JSON.parse(worker.stderr.split('\n').find((line) => line.includes('Started'))),
  );
  workerUrl = url;
  for (const path of ['/healthz', '/readyz']) expect((await fetch(url + path)).status).toBe(200);
  await eventually(async () => {
    expect((await scrape(url))['nertz_queue_jobs{queue="bot-matches",state="waiting"}']).toBe(0);
    expect((await scrape(server.url))['nertz_sockets{kind="bot"}']).toBeGreaterThan(0);
  });
});

// After the tests above, so that the metrics have samples.
(PROMTOOL || process.env.NERTZ_TEST_ALL ? describe : describe.skip)('promtool', () => {
  it('accepts the metrics of a gateway and of a worker', async () => {
    for (const url of [server.url, workerUrl]) {
      const input = await (await fetch(`${url}/metrics`)).text();
      expect(input).toContain('nertz_queue_jobs{');
      const { status, stderr } = spawnSync(PROMTOOL, ['check', 'metrics'], { input, encoding: 'utf8' });
      expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    }
  });
});

it('stops the worker cleanly although it serves probes', async () => {
  expect(await worker.signal('SIGTERM')).toBe(0);
});
