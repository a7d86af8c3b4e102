import type { Request, RequestHandler } from 'express';
import type { Logger } from 'pino';
import type { Meters } from '../metrics/meters.js';

/** The pattern and never the path, which may hold an invite code or the id of an unlisted match. */
export function routeOf(request: Request): string {
  const path = (request.route as { path?: unknown } | undefined)?.path;
  return typeof path === 'string' ? path : 'other';
}

/** Times every request. Of what the client sent, only the method is kept. */
export function requestLog(logger: Logger, meters: Meters): RequestHandler {
  return (request, response, next) => {
    const began = performance.now();
    response.once('close', () => {
      const ms = performance.now() - began;
      // 499 is the custom for a client that hung up before its answer.
      const status = response.headersSent ? response.statusCode : 499;
      const labels = { method: request.method, route: routeOf(request), status };
      meters.requests.observe(labels, ms / 1000);
      logger.debug({ ...labels, ms: Math.round(ms * 10) / 10 }, 'Request');
    });
    next();
  };
}
