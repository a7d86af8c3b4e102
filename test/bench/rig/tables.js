import { Wire } from './wire.js';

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

/** Four new players, joined to a new lobby. `listen` sees the first one's wire and view before anyone else joins. */
export async function openTable(url, rules, listen = () => {}) {
  const players = await Promise.all(
    SEATS.map((seat) => call(url, 'POST', '/v1/players', null, { name: `Seat ${seat}` })),
  );
  const seats = players.map(({ id }) => ({ kind: 'player', playerId: id }));
  const { id: matchId } = await call(url, 'POST', '/v1/matches', players[0].token, { seats, rules });
  const wires = await Promise.all(players.map(({ token }) => Wire.open(url, { token })));
  await new Promise((resolve) => wires[0].ask('join', { matchId }, (ack) => resolve(listen(wires[0], ack))));
  await Promise.all(wires.slice(1).map((wire) => wire.request('join', { matchId })));
  const end = async () => {
    await call(url, 'POST', `/v1/matches/${matchId}/end`, players[0].token);
    for (const wire of wires) wire.close();
  };
  return { matchId, players, wires, end };
}

let commands = 0;

/** A client that turns its stock through our protocol, which the floor speaks too. */
export const turner = (wire, matchId) => (confirmed) =>
  wire.ask('command', { matchId, id: `c${++commands}`, hand: 1, type: 'turn' }, ({ ok }) => confirmed(ok));

/** A dealt table with no delay and no idle reset. */
export async function turningTable(url) {
  const table = await openTable(url, { maxLagMs: 0, idleResetMs: null, countdownMs: 0 });
  const { matchId, wires } = table;
  await Promise.all(
    wires.map((wire) => wire.request('command', { matchId, id: 'ready', hand: 0, type: 'ready' })),
  );
  return { ...table, turners: wires.map((wire) => turner(wire, matchId)) };
}
