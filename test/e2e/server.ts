import { afterAll, beforeAll } from '@jest/globals';
import supertest from 'supertest';
import { type Backend, freshBackend } from './backend.js';
import { Nertz } from './process.js';

/** `nertz serve` on a free port and a fresh database, with rate limits off unless `env` says otherwise. */
export class TestServer {
  url = '';
  backend!: Backend;
  process!: Nertz;
  /** What all of its processes have logged. */
  private earlierLogs = '';

  constructor(readonly env: Record<string, string> = {}) {}

  get http() {
    return supertest(this.url);
  }

  get logs() {
    return this.earlierLogs + this.process.stderr;
  }

  /**
   * Starts it or, after `kill`, starts it again on the same data. To keep the port too, set PORT to a `freePort`.
   * That is not the default, because another test could take such a port before the server binds it.
   */
  async start() {
    this.backend ??= await freshBackend({ migrated: true });
    this.earlierLogs += this.process?.stderr ?? '';
    this.process = new Nertz(['serve'], {
      PORT: '0',
      NERTZ_RATE_LIMITS: 'off',
      ...this.backend.env,
      ...this.env,
    });
    [, this.url] = await this.process.prints(/running at (\S+)\n/);
    return this;
  }

  kill() {
    return this.process.signal('SIGKILL');
  }

  async stop() {
    await this.kill();
    await this.backend.remove();
  }

  async signUp(name = 'Ada', kind = 'human'): Promise<{ id: string; name: string; token: string }> {
    const code = this.env.NERTZ_SIGN_UP_CODE;
    return (await this.http.post('/v1/players').send({ name, kind, code }).expect(201)).body;
  }

  /** Requests with a player's token. */
  as({ token }: { token: string }) {
    return supertest.agent(this.url).auth(token, { type: 'bearer' });
  }

  async createMatch(host: { token: string }, match: object) {
    return (await this.as(host).post('/v1/matches').send(match).expect(201)).body;
  }
}

/** One server for all the tests of a file. */
export function useServer(env?: Record<string, string>): TestServer {
  const server = new TestServer(env);
  beforeAll(() => server.start());
  afterAll(() => server.stop());
  return server;
}

/** Asks again and again until `check` stops throwing. The limit only guards against a hang. */
export async function eventually<Value>(
  check: () => Promise<Value> | Value,
  limitMs = 60_000,
): Promise<Value> {
  const giveUpAt = performance.now() + limitMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > giveUpAt) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}
