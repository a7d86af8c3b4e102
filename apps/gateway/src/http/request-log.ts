import type { Request, RequestHandler } from 'express';
import type { Logger } from 'pino';
import { exponentialBuckets, Histogram, type Registry } from 'prom-client';

/** The pattern and never the path, which may hold an invite code or the id of an unlisted match. */
export function routeOf(request: Request): string {
  const path = (request.route as { path?: unknown } | undefined)?.path;
  return typeof path === 'string' ? path : 'other';
}

/** Times every request. Of what the client sent, only the method is kept. */
export function requestLog(logger: Logger, registry: Registry): RequestHandler {
  const seconds = new Histogram({
    name: 'nertz_request_seconds',
    help: 'Time from an HTTP request to the end of its answer',
    labelNames: ['method', 'route', 'status'],
    buckets: exponentialBuckets(0.002, 4, 7),
    registers: [registry],
  });
  return (request, response, next) => {
    const began = performance.now();
    response.once('close', () => {
      const ms = performance.now() - began;
      // 499 is the custom for a client that hung up before its answer.
      const status = response.headersSent ? response.statusCode : 499;
      const labels = { method: request.method, route: routeOf(request), status };
      seconds.observe(labels, ms / 1000);
      logger.debug({ ...labels, ms: Math.round(ms * 10) / 10 }, 'Request');
    });
    next();
  };
}
