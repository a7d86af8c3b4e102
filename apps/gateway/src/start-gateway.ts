import { isUtf8 } from 'node:buffer';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { LIMITS } from '@nertz/protocol';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { json } from 'express';
import { localUrl, networkUrl } from './addresses.js';
import type { GatewayOptions } from './gateway-options.js';
import { GatewayModule } from './gateway.module.js';
import { Hosting } from './hosting/hosting.js';
import { serveOpenApi } from './http/openapi.js';
import { ProblemFilter } from './http/problem.filter.js';
import { SchemaPipe } from './http/schema.pipe.js';

export interface Gateway {
  /** Where this machine reaches it. */
  readonly url: string;
  /** Where other machines do. */
  readonly networkUrl: string;
  stop(): Promise<void>;
}

const jsonBodies = json({
  limit: LIMITS.bodyBytes,
  // Every body is JSON, so a forgotten Content-Type does no harm.
  type: () => true,
  verify: (_request, _response, body) => {
    if (!isUtf8(body)) throw Object.assign(new Error('The body is not UTF-8'), { status: 400 });
  },
});

export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const app = await NestFactory.create<NestExpressApplication>(GatewayModule.with(options), {
    logger: false,
    abortOnError: false,
    bodyParser: false,
    forceCloseConnections: true,
  });
  app.disable('x-powered-by');
  app.use(jsonBodies);
  app.useGlobalPipes(new SchemaPipe());
  app.useGlobalFilters(new ProblemFilter(options.logger));
  serveOpenApi(app, options.version);
  const hosting = app.get(Hosting);
  const stop = async (): Promise<void> => {
    await hosting.stop();
    await app.close();
  };
  try {
    const server: Server = await app.listen(options.port, options.host);
    const { port } = server.address() as AddressInfo;
    const gateway = { url: localUrl(options.host, port), networkUrl: networkUrl(options.host, port), stop };
    await hosting.start(options.advertiseUrl ?? gateway.networkUrl);
    return gateway;
  } catch (error) {
    await stop();
    throw error;
  }
}
