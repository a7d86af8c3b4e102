import type { IncomingMessage } from 'node:http';
import type { RequestHandler } from 'express';
import helmet from 'helmet';

const SELF = "'self'";
const NONE = "'none'";

/** Safari before 15.4 does not count a page's own WebSocket as 'self'. */
function ownSocket({ headers: { host = '' } }: IncomingMessage): string {
  return /^[a-z\d.-]+(:\d+)?$/i.test(host) ? `${SELF} ws://${host} wss://${host}` : SELF;
}

function headers(https: boolean, styleSrc: string[]): RequestHandler {
  return helmet({
    // Helmet's defaults include upgrade-insecure-requests, which would break play on a home network.
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: [SELF],
        scriptSrc: [SELF],
        styleSrc,
        imgSrc: [SELF, 'data:'],
        connectSrc: [ownSocket],
        objectSrc: [NONE],
        baseUri: [NONE],
        formAction: [SELF],
        frameAncestors: [NONE],
      },
    },
    xFrameOptions: { action: 'deny' },
    // Over plain HTTP, browsers ignore these three or complain of them.
    strictTransportSecurity: https && { includeSubDomains: false },
    crossOriginOpenerPolicy: https,
    originAgentCluster: https,
  });
}

export function securityHeaders(publicUrl: string | null): RequestHandler {
  const https = publicUrl?.startsWith('https:') ?? false;
  const strict = headers(https, [SELF]);
  // Swagger's page has inline styles, but no inline script.
  const docs = headers(https, [SELF, "'unsafe-inline'"]);
  return (request, response, next) =>
    (/^\/docs(\/|$)/.test(request.path) ? docs : strict)(request, response, next);
}
