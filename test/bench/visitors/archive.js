import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startNertz } from '../rig/servers.js';
import { call, several } from '../rig/tables.js';

const SHORT_MATCHES = 250;
/** With this penalty nobody reaches the target, so a match plays all of its hands. */
export const ENDLESS = { maxHands: 200, targetScore: 1000, penaltyPerCard: 5, countdownMs: 0 };

export const fastBots = (count) =>
  Array.from({ length: count }, () => ({ kind: 'bot', level: 'hard', paceMs: 0 }));

async function play(url, token, rules) {
  const match = { seats: fastBots(4), rules: { ...rules, maxLagMs: 0 }, visibility: 'public' };
  const { id } = await call(url, 'POST', '/v1/matches', token, match);
  while ((await call(url, 'GET', `/v1/matches/${id}`)).status !== 'finished') await sleep(500);
  return id;
}

/** Fills a data folder with what a visitor asks for: a finished match of 200 hands, and many of one. It is made once. */
export async function archiveIn(folder) {
  const contents = join(folder, 'archive.json');
  if (existsSync(contents)) return JSON.parse(await readFile(contents, 'utf8'));
  const server = await startNertz('serve', { NERTZ_DATA_DIR: folder });
  const { token } = await call(server.url, 'POST', '/v1/players', null, { name: 'Archivist' });
  const [long, [spare, ...short]] = await Promise.all([
    play(server.url, token, ENDLESS),
    several(SHORT_MATCHES + 1, () => play(server.url, token, { ...ENDLESS, maxHands: 1 }), 4),
  ]);
  await server.settled();
  const { seq: events } = await call(server.url, 'GET', `/v1/matches/${long}/view`);
  await server.stop();
  await writeFile(contents, JSON.stringify({ long, events, short, spare }));
  return { long, events, short, spare };
}
