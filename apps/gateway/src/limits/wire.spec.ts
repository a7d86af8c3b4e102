import { EventEmitter } from 'node:events';
import { Socket } from 'node:net';
import { expect, it } from '@jest/globals';
import { Wire } from './wire.js';

it('lets one packet of any size wait for the network, and 4 MiB beside it', () => {
  const socket = new Socket();
  const connection = Object.assign(new EventEmitter(), { request: { socket } });
  new Wire(connection, { enforced: false, addressOf: () => '192.0.2.1', met: () => {} });
  const queue = (...mebibytes) =>
    mebibytes.forEach((size) => connection.emit('packetCreate', { data: { length: size * 2 ** 20 } }));
  queue(1, 50, 3);
  connection.emit('flush');
  queue(1, 1, 1, 1, 1);
  expect(socket.destroyed).toBe(false);
  queue(1);
  expect(socket.destroyed).toBe(true);
});
