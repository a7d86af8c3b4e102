import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, rmdir } from 'node:fs/promises';
import { connect, type Server } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { codeOf } from './embedded-error.js';

export const addressSchema = z.union([
  z.object({ path: z.string() }),
  z.object({ port: z.number(), password: z.string() }),
]);

/** Where the bridge listens: a socket in a private folder, or loopback behind a password. */
export type Address = z.infer<typeof addressSchema>;

const LOOPBACK = '127.0.0.1';
// Postgres clients take a folder and a port, and derive the socket's name from the port.
const SOCKET_PORT = 5432;
const SOCKET_NAME = `.s.PGSQL.${SOCKET_PORT}`;
// macOS has the lowest limit, and a longer path may be cut short without an error.
const MAX_SOCKET_PATH_BYTES = 103;

/** Falls back on loopback, not on the temporary folder, whose cleaners would take a live socket away. */
export async function listen(server: Server, folder: string): Promise<Address> {
  const socket = process.platform === 'win32' ? null : await listenUnder(server, folder);
  if (socket) return socket;
  await once(server.listen(0, LOOPBACK), 'listening');
  const { port } = z.object({ port: z.number() }).parse(server.address());
  return { port, password: randomBytes(24).toString('hex') };
}

async function listenUnder(server: Server, folder: string): Promise<Address | null> {
  const prefix = join(folder, 'socket-');
  if (Buffer.byteLength(join(`${prefix}XXXXXX`, SOCKET_NAME)) > MAX_SOCKET_PATH_BYTES) return null;
  let address: Address | undefined;
  try {
    // mkdtemp admits the owner alone, which stands in for a login.
    address = { path: join(await mkdtemp(prefix), SOCKET_NAME) };
    await once(server.listen(address.path), 'listening');
    return address;
  } catch {
    // Some file systems, such as shared folders of virtual machines, hold no sockets.
    if (address) await removeSocket(address);
    return null;
  }
}

/** A socket's address by way of another path to its data folder; null for a port, or if that path is too long. */
export function addressIn(folder: string, address: Address): Address | null {
  if (!('path' in address)) return null;
  const path = join(folder, basename(dirname(address.path)), SOCKET_NAME);
  return Buffer.byteLength(path) > MAX_SOCKET_PATH_BYTES ? null : { path };
}

/** Best effort: a socket that stays behind is harmless. */
export async function removeSocket(address: Address): Promise<void> {
  if (!('path' in address) || !address.path.endsWith(SOCKET_NAME)) return;
  await rm(address.path, { force: true })
    .then(() => rmdir(dirname(address.path)))
    .catch(() => undefined);
}

/** Spells out the port and the SSL mode, so that PGPORT and PGSSLMODE cannot change them. */
export function urlOf(address: Address): string {
  const authority =
    'path' in address
      ? `postgres@${encodeURIComponent(dirname(address.path))}:${SOCKET_PORT}`
      : `postgres:${address.password}@${LOOPBACK}:${address.port}`;
  return `postgres://${authority}/postgres?sslmode=disable`;
}

/** The kernel answers for a busy listener, so this never waits for a query. */
export async function probe(address: Address): Promise<'listening' | 'refused' | 'missing'> {
  const socket = 'path' in address ? connect(address.path) : connect(address.port, LOOPBACK);
  try {
    await once(socket, 'connect');
    return 'listening';
  } catch (error) {
    if (codeOf(error) === 'ECONNREFUSED') return 'refused';
    // Any other error, such as a full backlog, is no proof that the listener has gone.
    return codeOf(error) === 'ENOENT' ? 'missing' : 'listening';
  } finally {
    socket.destroy();
  }
}
