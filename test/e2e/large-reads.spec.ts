import { expect, it } from '@jest/globals';
import { foldView, toLive } from '@nertz/domain';
import { longMatch } from './long-match.js';
import { joined, PlainClient } from './plain-client.js';
import { eventually, useServer } from './server.js';

const server = useServer();

const fetchText = async (path: string, encoding: string) =>
  (await fetch(server.url + path, { headers: { 'accept-encoding': encoding } })).text();
const linesOf = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

it('catches many sockets up on a long match while it is played, each with every event once', async () => {
  const { id, clients } = await longMatch(server);
  const watchers = Array.from({ length: 6 }, () => new PlainClient(server.url));
  const joins = Promise.all(watchers.map((watcher, index) => watcher.join(id, { afterSeq: 100 * index })));
  for (let turns = 0; turns < 30; turns++) await clients[0].send({ type: 'turn' });
  await joins;
  const { seq } = await clients[0].send({ type: 'turn' });
  await eventually(() => expect(watchers.map(({ view }) => view.seq)).toEqual(watchers.map(() => seq)));
  const [{ events }] = watchers;
  expect(events.map((event) => event.seq)).toEqual(Array.from({ length: seq }, (_, index) => index + 1));
  expect(foldView(events)).toEqual(clients[0].view);
  expect(JSON.stringify(events)).not.toContain('an ordinary deal');
  for (const [index, watcher] of watchers.entries())
    expect(watcher.events).toEqual(events.slice(100 * index));
});

it('gives the same long replay from the log and as it is kept, in every format and encoding', async () => {
  const { id, players } = await longMatch(server);
  await server.as(players[0]).patch(`/v1/matches/${id}`).send({ visibility: 'public' }).expect(200);
  await server.as(players[0]).post(`/v1/matches/${id}/end`).expect(200);
  const path = `/v1/matches/${id}/replay`;
  const [head, ...events] = linesOf(await fetchText(`${path}?format=ndjson`, 'identity'));
  expect(events.at(-1)).toMatchObject({ type: 'MatchEnded', seq: events.length });
  const kept = () =>
    server.backend.query('SELECT octet_length(gzip) AS size FROM replays WHERE match_id = $1', [id]);
  await eventually(async () => expect((await kept())[0].size).toBeGreaterThan(2 * 32 * 1024));
  const everyForm = async () => {
    for (const encoding of ['identity', 'gzip']) {
      expect(JSON.parse(await fetchText(path, encoding))).toEqual({ ...head, events });
      expect(linesOf(await fetchText(`${path}?format=ndjson`, encoding))).toEqual([head, ...events]);
      expect(linesOf(await fetchText(`/v1/replays?matchId=${id}&seeded=true`, encoding))).toEqual([
        { ...head, events },
      ]);
    }
  };
  await everyForm();
  await server.backend.query('DELETE FROM replays');
  await everyForm();
  expect((await joined(server, null, id, { afterSeq: 0 })).events).toEqual(events.map(toLive));
  await server.http
    .get(`/v1/matches/${id}/view?seq=2000`)
    .expect(200, foldView(events.slice(0, 2000).map(toLive)));
});

it('refuses to put more events in one message than it has said', async () => {
  const { id } = await server.createMatch(await server.signUp(), {
    seats: [{ kind: 'me' }, { kind: 'open' }],
  });
  await eventually(async () => {
    const moved = 'UPDATE match_heads SET seq = 500001 WHERE match_id = $1 AND owner IS NULL RETURNING seq';
    expect(await server.backend.query(moved, [id])).toHaveLength(1);
  });
  expect(await new PlainClient(server.url).join(id, { afterSeq: 0 })).toMatchObject({
    code: 'invalid',
    field: 'afterSeq',
    message: expect.stringContaining('at most 500000 events'),
  });
});
