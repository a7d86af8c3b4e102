import { EventEmitter } from 'node:events';
import { Writable } from 'node:stream';
import { expect, it } from '@jest/globals';
import { ConnectionLimits, FixedWindow } from './connection-limits.js';
import { KeyCounts } from './key-counts.js';
import { CAPS } from './rates-and-caps.js';

/** A connection whose client reads nothing. */
function stalled(shared = {}, address = '192.0.2.1') {
  const socket = new Writable({ write() {} });
  const connection = Object.assign(new EventEmitter(), { request: { socket } });
  const limits = new ConnectionLimits(connection, { addressOf: () => address, met: () => {}, ...shared });
  function queue(...mebibytes) {
    for (const size of mebibytes) {
      limits.writing(size * 2 ** 20);
      if (!socket.destroyed) socket.write(Buffer.alloc(size * 2 ** 20));
    }
  }
  return { socket, connection, queue };
}

it('lets one packet of any size wait for the network, and 4 MiB beside it', () => {
  const { socket, queue } = stalled();
  queue(1, 50, 3);
  expect(socket.destroyed).toBe(false);
  queue(1);
  expect(socket.destroyed).toBe(true);
});

it('keeps a backlog for only so many sockets of one address', () => {
  const shared = { enforced: true, slowReaders: new KeyCounts() };
  const fallBehind = (address?: string) => {
    const each = stalled(shared, address);
    each.queue(0.25, 0.25);
    return each;
  };
  const kept = Array.from({ length: CAPS.slow_readers }, () => fallBehind());
  const oneTooMany = fallBehind();
  expect([...kept, oneTooMany, fallBehind('192.0.2.2')].filter(({ socket }) => socket.destroyed)).toEqual([
    oneTooMany,
  ]);
  for (const { connection } of [kept[0], oneTooMany]) connection.emit('close');
  expect(fallBehind().socket.destroyed).toBe(false);
});

it('says how long to wait once a window is spent, and is whole again after that', () => {
  let now = 0;
  const window = new FixedWindow(2, 1000, () => now);
  now = 300;
  expect([1, 1, 1, 1].map((amount) => window.spend(amount))).toEqual([0, 0, 700, 700]);
  now = 1000;
  expect([1, 1, 1].map((amount) => window.spend(amount))).toEqual([0, 0, 1000]);
});
