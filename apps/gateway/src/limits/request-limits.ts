import type { Refusal } from '@nertz/domain';
import { isId } from '@nertz/protocol';
import { type Request, type RequestHandler, type Response, Router } from 'express';
import { PEER_HEADER } from '../hosting/forward.js';
import type { Hosting } from '../hosting/hosting.js';
import { Refused } from '../http/refused.js';
import { CAP_RETRY_MS, CAPS, limited, type RateName } from './allowances.js';
import type { Limits } from './limits.js';
import { Tally } from './tally.js';

const EXPORTS = ['/v1/replays', '/v1/hands'];
const HISTORY = ['/v1/matches/:id/replay', '/v1/matches/:id/view', '/v1/players/:id/analytics'];

type Check = (
  address: string,
  request: Request<{ id: string }>,
  response: Response,
) => Promise<Refusal | undefined> | Refusal | undefined;

/** Holds requests to their address's limits, before a body is read or a token is looked up. */
export function requestLimits(limits: Limits, hosting: Hosting): Router {
  const { rates } = limits;
  const openExports = new Tally();

  const guard =
    (check: Check): RequestHandler<{ id: string }> =>
    async (request, response, next) => {
      const refusal = await check(limits.addressOf(request), request, response);
      next(refusal === undefined ? undefined : new Refused(refusal));
    };
  const rate = (name: RateName): RequestHandler<{ id: string }> =>
    guard((address) => rates.spend(name, address));

  // Every code is paid for first and a right one refunded, so that guesses sent together cannot outrun the count.
  const inviteCode: Check = async (address, { params }, response) => {
    if (isId(params.id)) return undefined;
    const refusal = await rates.spend('invite_codes', address);
    response.once('finish', () => {
      if (refusal === undefined && response.statusCode !== 404) void rates.refund('invite_codes', address);
    });
    return refusal;
  };

  // A client asks again and again while a report is being built.
  const report: Check = (address, { params }) =>
    isId(params.id) ? rates.spendOnce('reports', address, params.id.toLowerCase()) : undefined;

  const openExport: Check = (address, _request, response) => {
    if (openExports.of(address) >= CAPS.open_exports) {
      limits.met('open_exports');
      return limited(`One address may run ${CAPS.open_exports} exports at once.`, CAP_RETRY_MS);
    }
    if (response.closed) return undefined;
    openExports.add(address, 1);
    response.once('close', () => openExports.add(address, -1));
    return undefined;
  };

  return (
    Router()
      // The gateway that forwarded a request has counted it.
      .use((request, _response, next) => next(hosting.isPeer(request.headers[PEER_HEADER]) ? 'router' : null))
      .use(['/v1', '/openapi.json', '/metrics'], rate('requests'))
      .post('/v1/players', rate('players'))
      .post(['/v1/matches', '/v1/matches/:id/rematch'], rate('matches'))
      .post('/v1/matches/:id/seats', guard(inviteCode))
      .get('/v1/matches/:id/analysis', guard(report))
      .get(HISTORY, rate('history'))
      .get(EXPORTS, rate('exports'), guard(openExport))
  );
}
