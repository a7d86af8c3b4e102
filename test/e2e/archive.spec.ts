import { beforeAll, expect, it } from '@jest/globals';
import { EventReader } from '#nertz/store';
import { type Account, type Played, useArchive } from './analytics-archive.js';
import { joined } from './plain-client.js';
import { useServer } from './server.js';

const server = useServer();
const matches = useArchive(server);
const query = (text: string, ...values: unknown[]) => server.backend.query(text, values);

let ada: Account;

const play = () => matches.add([ada, 'hard', 'medium', 'easy'], '2026-03-01', { rules: { maxHands: 3 } });
const archive = ({ id, log }: Played) => matches.runJob('archive', id, log.length);
const rowsInEvents = async ({ id }: Played) =>
  (await query('SELECT FROM events WHERE match_id = $1', id)).length;

beforeAll(async () => {
  ada = await server.signUp('Ada');
});

it('gives every stretch of a log, every hand and the replay as they were before', async () => {
  const match = await play();
  const reader = new EventReader(matches.source);
  const last = match.log.length;
  const stretches = [[0], [0, 1], [199, 200], [199, 201], [200, 400], [37, last - 1], [last - 1], [last]];
  const readings = async () => ({
    stretches: await Promise.all(stretches.map((stretch) => reader.read(match.id, ...stretch))),
    hands: await Promise.all(
      [1, 2, 3].map(async (hand) => reader.readHand(match.id, await reader.endOfHand(match.id, hand))),
    ),
  });
  const before = await readings();
  expect(last).toBeGreaterThan(400);
  await archive(match);
  expect(await rowsInEvents(match)).toBe(0);
  expect(await readings()).toEqual(before);
  expect((await server.http.get(`/v1/matches/${match.id}/replay`)).body.events).toEqual(match.log);
  const watcher = await joined(server, null, match.id, { afterSeq: 0 });
  expect(watcher.events.map(({ seq }) => seq)).toEqual(match.log.map(({ seq }) => seq));
});

it('shows the whole log to a reader, while two workers archive it at once', async () => {
  const match = await play();
  const reader = new EventReader(matches.source);
  const job = { isDone: false };
  const archiving = Promise.all([archive(match), archive(match)]).finally(() => (job.isDone = true));
  while (!job.isDone) expect(await reader.read(match.id)).toEqual(match.log);
  await archiving;
  expect([await rowsInEvents(match), await reader.read(match.id)]).toEqual([0, match.log]);
});

it('leaves a log where a gateway of an earlier release can read it', async () => {
  const match = await play();
  await query("INSERT INTO gateways VALUES (gen_random_uuid(), 'older', 'older', 'infinity')");
  await archive(match);
  await query("DELETE FROM gateways WHERE url = 'older'");
  expect(await rowsInEvents(match)).toBe(match.log.length);
});

it('leaves a log that holds an event in a newer format', async () => {
  const match = await play();
  await query('UPDATE events SET version = 99 WHERE match_id = $1 AND seq = 300', match.id);
  await expect(archive(match)).rejects.toThrow('format 99');
  expect(await rowsInEvents(match)).toBe(match.log.length);
});
