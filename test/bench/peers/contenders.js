import { execSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { freshDatabase, startNertz, startProcess } from '../rig/servers.js';
import { SEATS, turner, turningTable } from '../rig/tables.js';
import { LightClient } from '../rig/light-client.js';

const PEERS_DIR = fileURLToPath(new URL('../../../node_modules/.cache/nertz-peers', import.meta.url));
const PEERS = { 'boardgame.io': '0.50.2', 'bgio-postgres': '1.0.16' };

function startBoardgame(env) {
  if (!existsSync(join(PEERS_DIR, 'node_modules/bgio-postgres'))) {
    mkdirSync(PEERS_DIR, { recursive: true });
    writeFileSync(join(PEERS_DIR, 'package.json'), JSON.stringify({ dependencies: PEERS }));
    execSync('npm install --ignore-scripts --legacy-peer-deps --loglevel error', {
      cwd: PEERS_DIR,
      stdio: 'inherit',
    });
  }
  return startProcess(new URL('boardgame.js', import.meta.url), [], { PEERS_DIR, ...env });
}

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
  const clients = await Promise.all(SEATS.map(() => LightClient.open(url, {}, '/nertz')));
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

function startEmbedded() {
  const folder = mkdtempSync(join(tmpdir(), 'nertz-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return startNertz('serve', { NERTZ_DATA_DIR: folder });
}

const onPostgres = async () => ({ DATABASE_URL: await freshDatabase() });

export const CONTENDERS = {
  nertz: { start: async () => startNertz('serve', await onPostgres()), table: turningTable },
  floor: {
    start: async () => startProcess(new URL('floor.js', import.meta.url), [], await onPostgres()),
    table: floorTable,
  },
  'boardgame.io': { start: () => startBoardgame({}), table: boardgameTable },
  'bgio-postgres': { start: async () => startBoardgame(await onPostgres()), table: boardgameTable },
  embedded: { start: startEmbedded, table: turningTable },
};
