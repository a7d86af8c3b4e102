import { LightClient } from './light-client.js';

export const SEATS = [0, 1, 2, 3];

export async function call(url, method, path, token, body) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
  return response.json();
}

/** Makes `count` things, a few at a time. */
export async function several(count, make, atOnce = 10) {
  const made = [];
  for (let first = 0; first < count; first += atOnce) {
    const batch = Array.from({ length: Math.min(atOnce, count - first) }, (_, offset) =>
      make(first + offset),
    );
    made.push(...(await Promise.all(batch)));
  }
  return made;
}

/** Four new players, joined to a new lobby. `listen` sees the first one's client and view before anyone else joins. */
export async function openTable(url, rules, listen = () => {}) {
  const players = await Promise.all(
    SEATS.map((seat) => call(url, 'POST', '/v1/players', null, { name: `Seat ${seat}` })),
  );
  const seats = players.map(({ id }) => ({ kind: 'player', playerId: id }));
  const { id: matchId } = await call(url, 'POST', '/v1/matches', players[0].token, { seats, rules });
  const clients = await Promise.all(
    players.map(({ token }) => LightClient.open(url, { token }, { matchId })),
  );
  await new Promise((resolve) =>
    clients[0].ask('join', { matchId }, (ack) => resolve(listen(clients[0], ack))),
  );
  await Promise.all(clients.slice(1).map((client) => client.request('join', { matchId })));
  const end = async () => {
    await call(url, 'POST', `/v1/matches/${matchId}/end`, players[0].token);
    for (const client of clients) client.close();
  };
  return { matchId, players, clients, end };
}

let commands = 0;

/** A client that turns its stock through our protocol, which the floor speaks too. */
export const turner = (client, matchId) => (confirmed) =>
  client.ask('command', { matchId, id: `c${++commands}`, hand: 1, type: 'turn' }, ({ ok }) => confirmed(ok));

/** A dealt table with no idle reset, and by default no delay. */
export async function turningTable(url, rules = { maxLagMs: 0 }) {
  const table = await openTable(url, { ...rules, idleResetMs: null, countdownMs: 0 });
  const { matchId, clients } = table;
  await Promise.all(
    clients.map((client) => client.request('command', { matchId, id: 'ready', hand: 0, type: 'ready' })),
  );
  return { ...table, turners: clients.map((client) => turner(client, matchId)) };
}
