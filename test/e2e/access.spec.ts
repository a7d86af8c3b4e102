import { beforeAll, expect, it } from '@jest/globals';
import { type Account, useArchive } from './analytics-archive.js';
import { PlainClient } from './plain-client.js';
import { useServer } from './server.js';

const server = useServer();
const archive = useArchive(server);

let ada: Account, open: string, closed: string;

// A kind that this release does not know keeps out everyone.
beforeAll(async () => {
  ada = await server.signUp();
  const add = async () =>
    (await archive.add([ada, 'easy'], '2026-03-01', { visibility: 'public', rules: { maxHands: 1 } })).id;
  [open, closed] = [await add(), await add()];
  await archive.release();
  await archive.source.query(
    `UPDATE matches SET summary = jsonb_set(summary::jsonb, '{origin,kind}', '"newer"')::json WHERE id = $1`,
    [closed],
  );
});

it('gives a hosted match its origin', async () => {
  const match = await server.createMatch(ada, { seats: [{ kind: 'me' }, { kind: 'open' }] });
  expect(match.origin).toEqual({ kind: 'host' });
  const { events } = await new PlainClient(server.url).join(match.id, { afterSeq: 0 });
  expect(events[0]).toMatchObject({ type: 'MatchCreated', origin: { kind: 'host' } });
});

it.each(['replay', 'view', 'view?seq=1', 'analysis'])("checks who may read a match's %s", async (path) => {
  const wrongToken = { token: 'nz_wrong' };
  expect((await server.as(wrongToken).get(`/v1/matches/${open}/${path}`)).ok).toBe(true);
  expect((await server.as(ada).get(`/v1/matches/${closed}/${path}`).expect(403)).body.code).toBe('sealed');
});

it.each(['replays', 'hands?format=json', 'hands?format=csv'])(
  'leaves out of %s what may not be read',
  async (path) => {
    const text = await (await fetch(`${server.url}/v1/${path}`)).text();
    expect([text.includes(open), text.includes(closed)]).toEqual([true, false]);
  },
);

it('checks who may watch a match, or play its deal again', async () => {
  const watcher = new PlainClient(server.url);
  expect([await watcher.join(open), await watcher.join(closed)]).toMatchObject([
    { ok: true },
    { code: 'sealed' },
  ]);
  const again = (matchId) =>
    server
      .as(ada)
      .post('/v1/matches')
      .send({ deal: { matchId, hand: 1 }, seats: [{ kind: 'me' }, { kind: 'open' }] });
  await again(open).expect(201);
  expect((await again(closed).expect(403)).body).toMatchObject({ code: 'sealed', field: 'deal.matchId' });
});
