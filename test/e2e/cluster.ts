import { describe } from '@jest/globals';
import { type Backend, freshBackend, TEST_DATABASE_URL, TEST_REDIS_URL } from './backend.js';
import { Nertz, runNertz } from './process.js';
import { TestServer } from './server.js';

export function describeCluster(name: string, tests: () => void) {
  const hasServers = TEST_DATABASE_URL && TEST_REDIS_URL;
  const suite = hasServers ? describe : describe.skip;
  suite(hasServers ? name : `${name} (needs Postgres and Redis: run it through .ci/servers)`, tests);
}

/** `nertz gateway` and `nertz worker` processes on one fresh database. */
export class Cluster {
  backend!: Backend;
  private readonly processes: Nertz[] = [];

  async start() {
    this.backend = await freshBackend();
    await runNertz(['migrate'], this.backend.env);
  }

  async gateway(env = {}, role = 'gateway') {
    const gateway = new TestServer();
    gateway.process = this.run(role, { PORT: '0', NERTZ_RATE_LIMITS: 'off', ...env });
    [, gateway.url] = await gateway.process.prints(/running at (\S+)\n/);
    return gateway;
  }

  async worker(gateway: TestServer, env = {}) {
    const worker = this.run('worker', { NERTZ_GATEWAY_URL: gateway.url, ...env });
    await worker.prints(/is running/);
    return worker;
  }

  /** The match's epoch, and the address of the gateway that has it. */
  async head(matchId: string) {
    const [head] = await this.backend.query(
      'SELECT epoch, url FROM match_heads LEFT JOIN gateways ON id = owner WHERE match_id = $1',
      [matchId],
    );
    return head;
  }

  async stop() {
    await Promise.all(this.processes.map((process) => process.signal('SIGKILL')));
    await this.backend.remove();
  }

  private run(role: string, env: object) {
    this.processes.push(new Nertz([role], { ...this.backend.env, ...env }));
    return this.processes.at(-1);
  }
}

const BOT = { kind: 'bot', level: 'hard', paceMs: 10 };
/** A match that a worker plays out in a moment. */
export const BRIEF_MATCH = {
  seats: [BOT, BOT],
  rules: { maxHands: 1, nertzPileSize: 2, countdownMs: 0, idleResetMs: 3000 },
};
