import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { findEmbedded } from '#nertz/embedded';
import { freePort } from '../free-port.js';
import { NERTZ_BIN } from '../nertz-bin.js';
import { createPostgres, createRedis, scratchFolder } from './backing.js';
import { Child } from './child.js';
import { Gate } from './gate.js';

const CHECK_EVERY_MS = 250;
const CHECK_TIMEOUT_MS = 1000;

/** One installation of the service. */
class Deployment {
  nertz(command, env = {}) {
    return new Child(process.execPath, [NERTZ_BIN, command], {
      env: { NERTZ_RATE_LIMITS: 'off', NERTZ_SHEDDING: 'off', LOG_LEVEL: 'warn', ...this.env, ...env },
    });
  }

  async query(text, values) {
    const connectionString = this.env.DATABASE_URL ?? (await findEmbedded(this.env.NERTZ_DATA_DIR));
    const client = new pg.Client({ connectionString });
    await client.connect();
    return (await client.query(text, values).finally(() => client.end())).rows;
  }
}

/** `nertz serve` on its embedded database. */
export class EmbeddedDeployment extends Deployment {
  async start() {
    this.env ??= { NERTZ_DATA_DIR: scratchFolder(), PORT: await freePort() };
    this.server = this.nertz('serve');
    [, this.url] = await this.server.prints(/running at (\S+)\n/);
    return this;
  }

  stop() {
    return this.server.stop();
  }
}

/** Two gateways and two workers on their own Postgres and Redis, behind a proxy that checks `/readyz`. */
export class ClusterDeployment extends Deployment {
  gateways = [];
  /** Oldest first, so the first has the most bots. */
  workers = [];
  #turn = 0;

  async start() {
    this.proxy = await new Gate(() => this.#nextPort()).start();
    this.url = `http://127.0.0.1:${this.proxy.port}`;
    [this.postgres, this.redis] = await Promise.all([createPostgres(), createRedis()]);
    this.env = { DATABASE_URL: this.postgres.url, REDIS_URL: this.redis.url };
    await this.nertz('migrate').succeeds();
    await Promise.all([this.addGateway(), this.addGateway(), this.addWorker(), this.addWorker()]);
    return this;
  }

  /** On a new port, so that nothing but its lease tells of the death of the one before. */
  async addGateway() {
    const child = this.nertz('gateway', { PORT: '0' });
    const [, url] = await child.prints(/running at (\S+)\n/);
    const gateway = { child, url, ready: true };
    this.gateways.push(gateway);
    void this.#keepChecking(gateway);
  }

  async addWorker() {
    const child = this.nertz('worker', { NERTZ_GATEWAY_URL: this.url });
    await child.prints(/is running/);
    this.workers.push(child);
  }

  async replace(gateway) {
    this.gateways = this.gateways.filter((other) => other !== gateway);
    await this.addGateway();
  }

  /** The gateway that owns the most running matches, and their ids. */
  async busiest() {
    const [{ url, ids } = { url: this.gateways[0].url, ids: [] }] = await this.query(
      `SELECT url, array_agg(match_id) AS ids
      FROM match_heads JOIN gateways ON gateways.id = owner JOIN matches ON matches.id = match_id
      WHERE status = 'playing' AND url = ANY ($1) GROUP BY url ORDER BY count(*) DESC`,
      [this.gateways.map((gateway) => gateway.url)],
    );
    return { gateway: this.gateways.find((gateway) => gateway.url === url), ids };
  }

  async stop() {
    await Promise.all(
      [...this.workers, ...this.gateways.map(({ child }) => child)].map((child) => child.stop()),
    );
    await Promise.all([this.proxy.stop(), this.postgres.stop(), this.redis.stop()]);
  }

  #nextPort() {
    const ready = this.gateways.filter((gateway) => gateway.ready);
    const choices = ready.length > 0 ? ready : this.gateways;
    return choices.length === 0
      ? undefined
      : Number(new URL(choices[this.#turn++ % choices.length].url).port);
  }

  async #keepChecking(gateway) {
    while (gateway.child.isRunning) {
      await sleep(CHECK_EVERY_MS);
      const signal = AbortSignal.timeout(CHECK_TIMEOUT_MS);
      gateway.ready = await fetch(`${gateway.url}/readyz`, { method: 'HEAD', signal }).then(
        ({ ok }) => ok,
        () => false,
      );
    }
    gateway.ready = false;
  }
}
