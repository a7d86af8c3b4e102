// The entry of the worker thread that runs Postgres and its bridge. Here process.exit ends only the thread.
import { createServer, type Socket } from 'node:net';
import { parentPort, workerData } from 'node:worker_threads';
import { listen } from './address.js';
import { Backend } from './backend.js';
import { Bridge } from './bridge.js';
import { isFull } from './disk.js';
import { folderError, reasonOf } from './embedded-error.js';
import type { ThreadRequest, ThreadReport } from './thread-messages.js';
import { runMaintenance } from './maintenance.js';

const folder = String(workerData);
const isDiskFull = (): boolean => isFull(folder);
const early: Socket[] = [];
let bridge: Bridge | undefined;

function report(message: ThreadReport): void {
  parentPort?.postMessage(message);
}

function fail(message: string): never {
  report({ type: 'failed', message });
  process.exit(1);
}

function die(error: unknown): never {
  fail(`The database in ${folder} stopped: ${reasonOf(error)}`);
}

/** A client that finds the lock while the database is still opening waits for it. */
function accept(socket: Socket): void {
  if (bridge) bridge.serve(socket).catch(die);
  else early.push(socket.on('error', () => socket.destroy()));
}

async function open(password: string | null): Promise<void> {
  // Loaded only now, because the main thread waits for the lock before it loads its own code.
  const { openCluster } = await import('./cluster.js');
  const database = await openCluster(folder).catch((error) => fail(folderError(folder, error).message));
  const backend = new Backend(database, die);
  bridge = new Bridge(backend, await backend.greet(), password, isDiskFull);
  early.splice(0).forEach(accept);
  report({ type: 'open' });
}

// The listener is the lock's proof of life, so it opens before the database and closes after it.
const address = await listen(createServer({ noDelay: true }, accept), folder);

async function handle(request: ThreadRequest): Promise<void> {
  switch (request) {
    case 'open':
      return open('password' in address ? address.password : null);
    case 'maintain':
      return bridge && runMaintenance(bridge, isDiskFull);
    case 'stop':
      await bridge?.close();
      process.exit(0);
  }
}

parentPort?.on('message', (request: ThreadRequest) => void handle(request).catch(die));
report({ type: 'listening', address });
