import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { eventually } from '../e2e/server.js';
import { hasNginx, startProxy } from './proxy.js';

/** Stands in for a gateway, in states that a real one cannot be held in. */
async function startGateway() {
  const gateway = { readyz: 200, seen: [], answer: (response) => response.end() };
  const server = createServer((request, response) => {
    if (request.url !== '/readyz') {
      void text(request).then((body) => {
        gateway.seen.push(`${request.method} ${request.url} ${body}`);
        return gateway.answer(response);
      });
    } else if (gateway.readyz !== 'hangs') response.writeHead(gateway.readyz).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  return Object.assign(gateway, { url: `http://127.0.0.1:${server.address().port}`, stop });
}

(hasNginx ? describe : describe.skip)('docker/nginx.conf', () => {
  let gateways, proxy;
  const post = () => fetch(`${proxy.url}/v1/matches?a=%2F`, { method: 'POST', body: '{}' });
  const counts = () => gateways.map(({ seen }) => seen.length);
  async function postInTurn(count: number) {
    const responses = [];
    while (responses.length < count) responses.push(await post());
    return responses;
  }

  beforeEach(async () => {
    gateways = [await startGateway(), await startGateway()];
    proxy = await startProxy(gateways.map(({ url }) => url));
  });
  afterEach(async () => {
    for (const gateway of gateways) gateway.stop();
    await proxy.stop();
  });

  it('keeps using a gateway that sheds, and passes its answer on', async () => {
    for (const gateway of gateways)
      gateway.answer = (response) => response.writeHead(503, { 'retry-after': '3' }).end();
    for (const { status, headers } of await postInTurn(6))
      expect([status, headers.get('retry-after')]).toEqual([503, '3']);
    expect(gateways.map(({ seen }) => seen)).toEqual(
      Array(2).fill(Array(3).fill('POST /v1/matches?a=%2F {}')),
    );
  });

  it('sends all that names one match to one gateway, and to the other while that one is not ready', async () => {
    const ids = Array.from({ length: 40 }, (_, index) => `match-${index}`);
    const askForAll = () => Promise.all(ids.map((id) => fetch(`${proxy.url}/socket.io/?match=${id}`)));
    await Promise.all([askForAll(), askForAll(), askForAll()]);
    const distinct = gateways.map(({ seen }) => new Set(seen).size);
    expect(distinct[0] + distinct[1]).toBe(ids.length);
    expect(distinct).not.toContain(0);
    const [first, second] = counts();
    gateways[0].readyz = 503;
    await askForAll();
    expect(counts()).toEqual([first, second + ids.length]);
  });

  it('waits for a queued answer for longer than it waits for a probe', async () => {
    const [slow, frozen] = gateways;
    const queued = [];
    slow.answer = (response) => queued.push(response);
    frozen.readyz = 'hangs';
    // The second arrives only once a probe has timed out, and the first is older than that.
    const answers = [post()];
    await eventually(() => expect(queued).toHaveLength(1));
    answers.push(post());
    await eventually(() => expect(queued).toHaveLength(2));
    for (const response of queued) response.end();
    expect(await Promise.all(answers)).toMatchObject([{ status: 200 }, { status: 200 }]);
    expect(counts()).toEqual([2, 0]);
  });

  it.each([200, 503])(
    'never sends a POST again when its gateway dies, with /readyz at %i',
    async (readyz) => {
      for (const gateway of gateways)
        Object.assign(gateway, { readyz, answer: (response) => response.destroy() });
      expect((await post()).status).toBe(502);
      expect(gateways.flatMap(({ seen }) => seen)).toHaveLength(1);
    },
  );

  it.each([
    ['is not ready', (gateway) => (gateway.readyz = 503)],
    ['is gone', (gateway) => gateway.stop()],
  ])('passes over a gateway that %s', async (_state, enter) => {
    enter(gateways[0]);
    await postInTurn(4);
    expect(counts()).toEqual([0, 4]);
  });

  it('lets the gateways answer for themselves while none is ready', async () => {
    for (const gateway of gateways) gateway.readyz = 503;
    expect(await postInTurn(4)).toMatchObject(Array(4).fill({ status: 200 }));
  });
});
