import { randomUUID } from 'node:crypto';
import { LightClient } from '../rig/light-client.js';
import { freshDatabase, startCluster, startEmbedded, startProcess, startRoles } from '../rig/servers.js';
import { SEATS, turner, turningTable } from '../rig/tables.js';
import { requireFrom } from './install.js';

const closing = (clients) => () => clients.forEach((client) => client.close());

async function floorTable(url) {
  const matchId = randomUUID();
  const clients = await Promise.all(SEATS.map((seat) => LightClient.open(url, { seat })));
  for (const client of clients) await client.request('join', { matchId });
  return { turners: clients.map((client) => turner(client, matchId)), end: closing(clients) };
}

/** boardgame.io has no acknowledgement: a move is confirmed by the update whose log names its player. */
async function boardgameTable(url) {
  const matchId = randomUUID();
  const clients = await Promise.all(SEATS.map(() => LightClient.open(url, {}, { namespace: '/nertz' })));
  const turners = [];
  for (const [seat, client] of clients.entries()) {
    const playerID = String(seat);
    await new Promise((resolve) => {
      client.onMessage = (bytes) => bytes.includes('["sync"') && resolve();
      client.emit('sync', matchId, playerID, undefined, SEATS.length);
    });
    const own = `"playerID":"${playerID}"`;
    turners.push((confirmed) => {
      client.onMessage = (bytes) => bytes.includes(own) && confirmed(true);
      client.emit(
        'update',
        { type: 'MAKE_MOVE', payload: { type: 'turn', args: [], playerID } },
        0,
        matchId,
        playerID,
      );
    });
  }
  return { turners, end: closing(clients) };
}

/** Nor has Colyseus: a move is confirmed by the patch that counts it. */
async function colyseusTable(url) {
  const { Client } = requireFrom('colyseus')('@colyseus/sdk');
  const rooms = [await new Client(url).create('nertz')];
  while (rooms.length < SEATS.length) rooms.push(await new Client(url).joinById(rooms[0].roomId));
  const turners = rooms.map((room) => {
    const waiting = [];
    let turns = 0;
    room.onStateChange(({ seats }) => {
      for (; turns < seats.get(room.sessionId).turns; turns++) waiting.shift()(true);
    });
    return (confirmed) => {
      waiting.push(confirmed);
      room.send('turn');
    };
  });
  return { turners, end: () => Promise.all(rooms.map((room) => room.leave())) };
}

const onPostgres = async () => ({ DATABASE_URL: await freshDatabase() });
const startPeer = (script, env) => startProcess(new URL(script, import.meta.url), [], env);

/** Only the gateway is measured. */
async function startGateway() {
  const { gateway, worker } = await startRoles();
  return {
    ...gateway,
    settled: () => worker.settled(),
    stop: () => Promise.all([worker.stop(), gateway.stop()]),
  };
}

export const CONTENDERS = {
  nertz: { start: startGateway, table: turningTable },
  embedded: { start: startEmbedded, table: turningTable },
  cluster: { start: startCluster, table: turningTable },
  floor: { start: async () => startPeer('floor.js', await onPostgres()), table: floorTable },
  colyseus: { start: () => startPeer('colyseus.js'), table: colyseusTable },
  'boardgame.io': { start: () => startPeer('boardgame.js'), table: boardgameTable },
  'bgio-postgres': {
    start: async () => startPeer('boardgame.js', await onPostgres()),
    table: boardgameTable,
  },
};
