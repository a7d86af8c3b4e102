import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterEach, expect, it } from '@jest/globals';
import { NertzClient } from '@nertz/client';

let server: Server | undefined;

async function clientOf(listener: RequestListener, prefix = ''): Promise<NertzClient> {
  server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return new NertzClient({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}` });
}

afterEach(() => {
  server?.close().closeAllConnections();
});

it.each(['localhost:3000', '', 'ws://localhost', 'http://localhost:port'])('refuses the URL "%s"', (url) => {
  expect(() => new NertzClient({ url })).toThrow('must look like');
});

it('keeps a path prefix, escapes ids and leaves out empty filters', async () => {
  const client = await clientOf(({ url }, response) => response.end(JSON.stringify(url)), '/nertz/');
  expect(await client.getView('a/b?')).toBe('/nertz/v1/matches/a%2Fb%3F/view');
  expect(await client.listMatches({ tag: 'a&b', status: undefined })).toBe('/nertz/v1/matches?tag=a%26b');
});

it.each([200, 502])('names a page with status %i that is not the API', async (status) => {
  const client = await clientOf((_request, response) => response.writeHead(status).end('<html>'));
  await expect(client.me()).rejects.toMatchObject({ code: 'bad_response', status });
});

it('names a server that does not answer', async () => {
  const client = await clientOf(({ socket }) => socket.destroy());
  await expect(client.me()).rejects.toMatchObject({ code: 'unreachable', status: undefined });
});

it('says how long to wait after a limit', async () => {
  const problem = JSON.stringify({ code: 'rate_limited', detail: 'Slow down.' });
  const client = await clientOf((_, response) => response.writeHead(429, { 'retry-after': 7 }).end(problem));
  await expect(client.me()).rejects.toMatchObject({ message: 'Slow down.', status: 429, retryAfterMs: 7000 });
});

it('waits for a result that is being built', async () => {
  const statuses = [202, 200];
  const client = await clientOf((_, response) => {
    response.writeHead(statuses.shift() ?? 500, { 'retry-after': 1 }).end(JSON.stringify(statuses));
  });
  expect(await client.request('GET', '/v1/report')).toEqual([]);
});
