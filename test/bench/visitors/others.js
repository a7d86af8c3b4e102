import { setTimeout as sleep } from 'node:timers/promises';
import { LightClient } from '../rig/light-client.js';
import { call, openTable, turner } from '../rig/tables.js';

const TURN_EVERY_MS = 200;
const GIVE_UP_AFTER_MS = 60_000;
const BOTS = Array.from({ length: 3 }, () => ({ kind: 'bot', level: 'hard', paceMs: 400 }));

async function timed(work) {
  const began = performance.now();
  await Promise.race([work(), sleep(GIVE_UP_AFTER_MS, null, { ref: false })]);
  return performance.now() - began;
}

/** Four people who turn their stocks whether or not the server keeps up. Gives the array that their waits go into. */
export async function otherTable(url) {
  const { matchId, clients } = await openTable(url, { idleResetMs: null, countdownMs: 0 });
  await Promise.all(
    clients.map((client) => client.request('command', { matchId, id: 'ready', hand: 0, type: 'ready' })),
  );
  const waits = [];
  const timers = clients.map((client, seat) =>
    setInterval(() => {
      const sentAt = performance.now();
      turner(client, matchId)((ok) => waits.push(ok ? performance.now() - sentAt : Infinity));
    }, TURN_EVERY_MS + seat),
  );
  return { waits, stop: () => timers.forEach(clearInterval) };
}

/** The time from signing up until each of three bots has made a move, against the newcomer or, with `alone`, each other. */
export const newcomersBots = (url, { alone = false } = {}) =>
  timed(async () => {
    const { token } = await call(url, 'POST', '/v1/players', null, { name: 'Newcomer' });
    const match = { seats: alone ? BOTS : [{ kind: 'me' }, ...BOTS], rules: { countdownMs: 0 } };
    const { id: matchId } = await call(url, 'POST', '/v1/matches', token, match);
    const client = await LightClient.open(url, { token });
    const moved = new Set();
    const allMoved = new Promise((resolve) => {
      client.onMessage = (bytes) => {
        const [, { events = [] }] = JSON.parse(bytes.toString('utf8', 2));
        for (const { type, playerId } of events) if (/^(Card|Stock)/.test(type)) moved.add(playerId);
        if (moved.size === BOTS.length) resolve();
      };
    });
    await client.request('join', { matchId });
    if (!alone) await client.request('command', { matchId, id: 'ready', hand: 0, type: 'ready' });
    await allMoved;
    void call(url, 'POST', `/v1/matches/${matchId}/end`, token).then(() => client.close());
  });

/** The time until another player has the report on a match of one hand. */
export const anotherReport = (url, matchId) =>
  timed(async () => {
    const { token } = await call(url, 'POST', '/v1/players', null, { name: 'Student' });
    while ((await call(url, 'GET', `/v1/matches/${matchId}/analysis`, token)).status === 'building')
      await sleep(100);
  });
