import { execFileSync, fork } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { startProxy } from '../../docker/proxy.js';
import { NERTZ_BIN } from '../../nertz-bin.js';
import { cpuUsOfChildren } from './process-cpu.js';

const USAGE = new URL('usage.js', import.meta.url).href;
const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

export async function query(connectionString, text, values) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** The parent of all of a local Postgres's processes. */
export async function postmasterPid(databaseUrl) {
  const [{ file }] = await query(databaseUrl, "SELECT pg_read_file('postmaster.pid') AS file");
  return Number.parseInt(file, 10);
}

/** An empty database on the throwaway Postgres that `.ci/servers` started. */
export async function freshDatabase() {
  const server = process.env.TEST_DATABASE_URL;
  if (!server)
    throw new Error('Run this through .ci/servers, or set TEST_DATABASE_URL to a throwaway Postgres');
  const name = `bench_${randomBytes(4).toString('hex')}`;
  await query(server, `CREATE DATABASE ${name}`);
  return new URL(`/${name}`, server).href;
}

/** Starts a server in a process of its own, and waits until it prints that it is running. */
export async function startProcess(script, args, env) {
  const child = fork(script, args, {
    env: { PATH: process.env.PATH, NODE_ENV: 'production', PORT: '0', ...env },
    execArgv: ['--expose-gc', '--import', USAGE, ...(process.env.BENCH_NODE_FLAGS?.split(' ') ?? [])],
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  running.add(child);
  const exited = once(child, 'exit');
  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => /running/.test(text) && resolve(/http:\S+/.exec(text)?.[0]));
    void exited.then(() => reject(new Error(`${script} did not start`)));
  });
  return {
    url,
    async usage(request = 'read') {
      child.send(request);
      return (await once(child, 'message'))[0];
    },
    /** Waits until it is nearly idle, so that jobs left over from one run cost the next nothing. */
    async settled() {
      for (let before = -Infinity, tries = 0; tries < 200; tries++) {
        const { cpuUs } = await this.usage();
        if (cpuUs - before < 30_000) return;
        before = cpuUs;
        await sleep(300);
      }
    },
    async stop() {
      child.kill();
      await exited;
    },
  };
}

export const startNertz = (command, env) =>
  startProcess(NERTZ_BIN, [command], {
    NERTZ_RATE_LIMITS: 'off',
    NERTZ_SHEDDING: 'off',
    LOG_LEVEL: 'warn',
    ...env,
  });

export async function startEmbedded(settings = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'nertz-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return { ...(await startNertz('serve', { ...settings, NERTZ_DATA_DIR: folder })), folder };
}

let redisDatabases = 0;

/** The settings for a new database, and for queues that no other installation of this run shares. */
async function newBackends() {
  const redis = process.env.TEST_REDIS_URL;
  const env = {
    DATABASE_URL: await freshDatabase(),
    REDIS_URL: redis ? `${redis}/${redisDatabases++ % 16}` : '',
  };
  execFileSync(process.execPath, [NERTZ_BIN, 'migrate'], { env });
  return env;
}

/** A gateway and a worker, each in its own process, on a new database. */
export async function startRoles(settings = {}) {
  const env = { ...settings, ...(await newBackends()) };
  const gateway = await startNertz('gateway', env);
  const worker = await startNertz('worker', { ...env, NERTZ_GATEWAY_URL: gateway.url });
  return { gateway, worker, databaseUrl: env.DATABASE_URL };
}

/** Two gateways behind docker/nginx.conf. Its usage is the sum of theirs, with the proxy's CPU time apart. */
export async function startCluster() {
  const env = await newBackends();
  const gateways = [await startNertz('gateway', env), await startNertz('gateway', env)];
  const proxy = await startProxy(gateways.map(({ url }) => url));
  const worker = await startNertz('worker', { ...env, NERTZ_GATEWAY_URL: proxy.url });
  return {
    url: proxy.url,
    async usage() {
      const [one, other] = await Promise.all(gateways.map((gateway) => gateway.usage()));
      return {
        cpuUs: one.cpuUs + other.cpuUs,
        rss: one.rss + other.rss,
        proxyUs: cpuUsOfChildren(proxy.pid),
      };
    },
    settled: () => worker.settled(),
    stop: () => Promise.all([worker, proxy, ...gateways].map((each) => each.stop())),
  };
}

export const machine = () =>
  `${cpus().length} cores (${cpus()[0].model}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}`;
