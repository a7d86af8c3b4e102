import { EventEmitter } from 'node:events';
import { Writable } from 'node:stream';
import { expect, it } from '@jest/globals';
import { ConnectionLimits, FixedWindow } from './connection-limits.js';

it('lets one packet of any size wait for the network, and 4 MiB beside it', () => {
  const socket = new Writable({ write() {} });
  const connection = Object.assign(new EventEmitter(), { request: { socket } });
  const limits = new ConnectionLimits(connection, { addressOf: () => '192.0.2.1', met: () => {} });
  function queue(...mebibytes) {
    for (const size of mebibytes) {
      limits.writing(size * 2 ** 20);
      if (!socket.destroyed) socket.write(Buffer.alloc(size * 2 ** 20));
    }
  }
  queue(1, 50, 3);
  expect(socket.destroyed).toBe(false);
  queue(1);
  expect(socket.destroyed).toBe(true);
});

it('says how long to wait once a window is spent, and is whole again after that', () => {
  let now = 0;
  const window = new FixedWindow(2, 1000, () => now);
  now = 300;
  expect([1, 1, 1, 1].map((amount) => window.spend(amount))).toEqual([0, 0, 700, 700]);
  now = 1000;
  expect([1, 1, 1].map((amount) => window.spend(amount))).toEqual([0, 0, 1000]);
});
