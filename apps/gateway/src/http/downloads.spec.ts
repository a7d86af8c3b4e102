import { once } from 'node:events';
import { get, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach, expect, it } from '@jest/globals';
import express from 'express';
import { sendDownload } from './downloads.js';

let server: Server;
afterEach(() => {
  server.close().closeAllConnections();
});

/** The unread response of a server that streams `chunks`, and how the sending ended. */
async function download(chunks: AsyncGenerator<string, void>) {
  let outcome!: Promise<unknown>;
  const app = express().get('/', (_request, response) => {
    outcome = sendDownload(response, { format: 'ndjson', chunks }).catch((error: unknown) => error);
  });
  server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const [response] = await once(
    get(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
    'response',
  );
  return { response: response as IncomingMessage, outcome };
}

it('asks for no more than a client reads, and stops when it hangs up', async () => {
  let made = 0;
  async function* gigabyte() {
    while (++made < 1024) yield 'x'.repeat(2 ** 20);
  }
  const { response, outcome } = await download(gigabyte());
  response.destroy();
  expect(await outcome).toBeUndefined();
  expect(made).toBeLessThan(100);
});

it('cuts off a stream that fails, so that it cannot pass for complete', async () => {
  let fail!: (error: Error) => void;
  const failure = new Promise<string>((_resolve, reject) => (fail = reject));
  async function* failing() {
    yield 'one\n';
    yield await failure;
  }
  const { response, outcome } = await download(failing());
  fail(new Error('The database went away'));
  await expect(text(response)).rejects.toThrow('aborted');
  expect(await outcome).toMatchObject({ message: 'The database went away' });
});
