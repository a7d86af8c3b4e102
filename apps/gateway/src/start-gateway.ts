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
import { crossOrigin } from './http/origins.js';
import { ProblemFilter } from './http/problem.filter.js';
import { requestLog } from './http/request-log.js';
import { SchemaPipe } from './http/schema.pipe.js';
import { securityHeaders } from './http/security-headers.js';
import { Limits } from './limits/limits.js';
import { requestLimits } from './limits/request-limits.js';
import { Meters } from './metrics/meters.js';
import { webClient } from './web/web-client.js';

export interface Gateway {
  /** Where this machine reaches it. */
  readonly url: string;
  /** Where other machines do. */
  readonly networkUrl: string;
  stop(): Promise<void>;
}

/** An HTTP connection on which nothing moves for this long is closed: a download that nobody reads, for one. */
const STALLED_AFTER_MS = 60_000;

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
  const hosting = app.get(Hosting);
  app.disable('x-powered-by');
  app.set('trust proxy', options.trust);
  app.getHttpServer().setTimeout(STALLED_AFTER_MS);
  app.use(requestLog(options.logger, app.get(Meters)));
  app.use(securityHeaders(options.publicUrl), crossOrigin(options.corsOrigins));
  app.use(webClient());
  if (options.rateLimits) app.use(requestLimits(app.get(Limits), hosting));
  app.use(jsonBodies);
  app.useGlobalPipes(new SchemaPipe());
  app.useGlobalFilters(new ProblemFilter(options.logger));
  serveOpenApi(app, options.version);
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
