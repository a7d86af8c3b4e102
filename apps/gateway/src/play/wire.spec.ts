import { on, once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { Server } from 'socket.io';
import WebSocket from 'ws';
import { ConnectionLimits } from '../limits/connection-limits.js';
import { eventFrame, frameOf } from './frames.js';
import { Wire } from './wire.js';

const MEBIBYTE = 'x'.repeat(2 ** 20);

let server, url, client, frames, connection, wire;

/** The next messages, without engine.io's one-character prefix. */
async function read(count: number) {
  const messages = [];
  while (messages.length < count) messages.push(String((await frames.next()).value[0]).slice(1));
  return messages;
}

beforeEach(async () => {
  const http = createServer();
  server = new Server(http, { transports: ['websocket'] });
  server.engine.on('connection', (opened) => {
    connection = opened;
    const limits = { enforced: false, addressOf: () => '127.0.0.1', met: () => {} };
    wire = new Wire(connection, new ConnectionLimits(connection, limits));
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  url = `ws://127.0.0.1:${http.address().port}/socket.io/?EIO=4&transport=websocket`;
  client = new WebSocket(url);
  frames = on(client, 'message');
  await read(1);
});

afterEach(async () => {
  client.terminate();
  await server.close();
});

it('sends the packets of each turn in one write, in order', async () => {
  const writes = jest.spyOn(connection.request.socket, 'write');
  for (const turn of [1, 2]) {
    connection.write('joined');
    wire.send(eventFrame('events', { seq: turn }));
    connection.write('answer');
    expect(await read(3)).toEqual(['joined', `2["events",{"seq":${turn}}]`, 'answer']);
    expect(writes).toHaveBeenCalledTimes(turn);
  }
});

it.each([2, 125, 126, 65_535, 65_536])('frames a message of %i bytes', async (length) => {
  const text = 'é'.repeat((length - 1) >> 1).padEnd(length >> 1, 'x');
  expect(Buffer.byteLength(`4${text}`)).toBe(length);
  wire.send(frameOf(`4${text}`));
  expect(await read(1)).toEqual([text]);
});

it("sends a ping whose answer counts as engine.io's heartbeat", async () => {
  client.on('message', (packet) => String(packet) === '2' && client.send('3'));
  const refresh = jest.spyOn(connection.pingIntervalTimer, 'refresh');
  wire.pingIfNearlyDue();
  await once(connection, 'heartbeat');
  expect(refresh).toHaveBeenCalledTimes(1);
});

it('sends what it holds before a close', async () => {
  const closed = once(client, 'close');
  connection.write('event').write('left').close();
  expect(await read(2)).toEqual(['event', 'left']);
  await closed;
});

it('keeps packets behind a write that the network has not taken, and sends them after it', async () => {
  client.pause();
  connection.write(MEBIBYTE.repeat(16));
  await new Promise(setImmediate);
  connection.write('event').write('answer');
  await new Promise(setImmediate);
  expect(connection.request.socket.writableLength).toBeGreaterThan(0);
  client.resume();
  expect((await read(3)).slice(1)).toEqual(['event', 'answer']);
});

it('is not escaped, nor are the limits, by moving the session to a second WebSocket', async () => {
  const second = new WebSocket(`${url}&sid=${connection.id}`);
  second.on('open', () => second.send('5'));
  const moved = once(connection, 'upgrade').then(() => 'moved');
  const refused = once(second, 'close').then(() => 'refused');
  const outcome = await Promise.race([moved, refused]);
  second.terminate();
  expect(outcome).toBe('refused');
  connection.write('event');
  expect(await read(1)).toEqual(['event']);
});

it('runs on the one engine.io whose internals it is written for', () => {
  const require = createRequire(import.meta.url);
  const nest = createRequire(require.resolve('@nestjs/platform-socket.io'));
  const used = createRequire(nest.resolve('socket.io')).resolve('engine.io');
  expect(used).toBe(require.resolve('engine.io'));
  expect(require('../../../../package.json').dependencies['engine.io']).toMatch(/^\d+\.\d+\.\d+$/);
});
