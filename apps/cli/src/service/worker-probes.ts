import { once } from 'node:events';
import { createServer } from 'node:http';
import { processMetrics } from '@nertz/gateway';
import type { Queues } from '@nertz/queue';
import express from 'express';
import type { DataSource } from 'typeorm';

const READY_WITHIN_MS = 2000;

/** A worker has no API, so it answers probes and scrapes on a port of its own. */
export async function serveWorkerProbes(
  host: string,
  port: number,
  { database, queues }: { database: DataSource; queues: Queues },
): Promise<{ port: number; stop(): Promise<void> }> {
  const registry = processMetrics(database, queues);
  const isReady = (): Promise<boolean> =>
    new Promise((resolve) => {
      setTimeout(resolve, READY_WITHIN_MS, false).unref();
      Promise.all([database.query('SELECT 1'), queues.check()]).then(
        () => resolve(true),
        () => resolve(false),
      );
    });
  const app = express()
    .disable('x-powered-by')
    .get('/healthz', (_request, response) => response.json({ status: 'ok' }))
    .get('/readyz', async (_request, response) => {
      const ready = await isReady();
      response.status(ready ? 200 : 503).json({ status: ready ? 'ok' : 'unavailable' });
    })
    .get('/metrics', async (_request, response) => {
      response.type(registry.contentType).send(await registry.metrics());
    });
  const server = createServer(app);
  await once(server.listen(port, host), 'listening');
  return {
    port: (server.address() as { port: number }).port,
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
