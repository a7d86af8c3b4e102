import { expect } from '@jest/globals';
import { dealt } from './plain-client.js';
import type { TestServer } from './server.js';

const TURNS_EACH = 1200;

/** A match in play whose log is several pages long, and holds text outside ASCII. */
export async function longMatch(server: TestServer) {
  const table = await dealt(server, 2, { title: 'Ñertz ♠ "events":[', rules: { idleResetMs: null } });
  const acks = await Promise.all(
    table.clients.flatMap((client) =>
      Array.from({ length: TURNS_EACH }, () => client.send({ type: 'turn' })),
    ),
  );
  expect(acks.filter(({ ok }) => !ok)).toEqual([]);
  return table;
}
