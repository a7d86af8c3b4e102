import { readFile, readlink, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { z } from 'zod';
import { type Address, addressIn, addressSchema, probe } from './address.js';
import { codeOf } from './embedded-error.js';

/** Where a process runs. Only Linux has the last three; elsewhere they are empty. */
const placeSchema = z.object({
  host: z.string(),
  machine: z.string(),
  boot: z.string(),
  namespaces: z.string(),
});
type Place = z.infer<typeof placeSchema>;

export const holderSchema = z.object({
  pid: z.number().int().positive(),
  inode: z.string(),
  address: addressSchema,
  // The first release wrote neither of these.
  device: z.string().optional(),
  place: placeSchema.optional(),
});
export type Holder = z.infer<typeof holderSchema>;

async function thisPlace(): Promise<Place> {
  const orEmpty = (reading: Promise<string>): Promise<string> => reading.catch(() => '');
  const [machine, boot, pids, network] = await Promise.all([
    orEmpty(readFile('/etc/machine-id', 'utf8')),
    orEmpty(readFile('/proc/sys/kernel/random/boot_id', 'utf8')),
    orEmpty(readlink('/proc/self/ns/pid')),
    orEmpty(readlink('/proc/self/ns/net')),
  ]);
  return { host: hostname(), machine: machine.trim(), boot: boot.trim(), namespaces: pids + network };
}

/** This process, as the holder of a folder. */
export async function holderAt(folder: string, address: Address): Promise<Required<Holder>> {
  const { ino, dev } = await stat(folder, { bigint: true });
  return { pid: process.pid, inode: String(ino), device: String(dev), address, place: await thisPlace() };
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** For a holder whose pids and ports are ours. A pid is reused, so the proof of life is the listener. */
async function isAlive({ pid, address }: Holder): Promise<boolean> {
  const state = await probe(address);
  // A kill leaves the socket in place, so someone has removed it, perhaps from a live server.
  if (state === 'missing') return pid !== process.pid && exists(pid);
  // Unlike a socket's random path, a port can pass to another program.
  return state === 'listening' && ('path' in address || exists(pid));
}

export type HolderCheck =
  | { readonly state: 'running'; readonly address: Address }
  /** It has ended, or it holds another folder of which this one is a copy. */
  | { readonly state: 'gone' }
  | { readonly state: 'unknown' };

/** Whether the holder of a lock in `folder` still runs on it. Only proof counts as `gone`. */
export async function checkHolder(folder: string, holder: Holder): Promise<HolderCheck> {
  const own = await holderAt(folder, holder.address);
  const { place = own.place, device = own.device } = holder;
  const sameMachine = place.host === own.place.host && place.machine === own.place.machine;
  if (place.boot !== own.place.boot) {
    const restarted = sameMachine && place.boot !== '' && own.place.boot !== '';
    return { state: restarted ? 'gone' : 'unknown' };
  }
  // Containers on one kernel have names of their own, but without a boot id only the name tells kernels apart.
  if (own.place.boot === '' && !sameMachine) return { state: 'unknown' };
  const sameFolder = device === own.device && holder.inode === own.inode;
  if (device === own.device && !sameFolder) return { state: 'gone' };
  // A socket in the folder answers from every container, wherever each has mounted it.
  const address = sameFolder ? addressIn(folder, holder.address) : null;
  const socket = address === null ? 'missing' : await probe(address);
  if (address !== null && socket === 'listening') return { state: 'running', address };
  if (socket === 'refused') return { state: 'gone' };
  if (place.namespaces !== own.place.namespaces) return { state: 'unknown' };
  if (!(await isAlive(holder))) return { state: 'gone' };
  return sameFolder ? { state: 'running', address: holder.address } : { state: 'unknown' };
}
