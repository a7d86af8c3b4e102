import { EventEmitter } from 'node:events';
import { Socket } from 'node:net';
import { expect, it } from '@jest/globals';
import { ConnectionLimits, FixedWindow } from './connection-limits.js';

it('lets one packet of any size wait for the network, and 4 MiB beside it', () => {
  const socket = new Socket();
  const connection = Object.assign(new EventEmitter(), { request: { socket } });
  new ConnectionLimits(connection, { enforced: false, addressOf: () => '192.0.2.1', met: () => {} });
  const queue = (...mebibytes) =>
    mebibytes.forEach((size) => connection.emit('packetCreate', { data: { length: size * 2 ** 20 } }));
  queue(1, 50, 3);
  connection.emit('flush');
  queue(1, 1, 1, 1, 1);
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
