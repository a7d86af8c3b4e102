import type { Refusal } from '@nertz/domain';
import { isId } from '@nertz/protocol';
import { type CanActivate, type ExecutionContext, Injectable, SetMetadata } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Request, RequestHandler, Response } from 'express';
import { Refused } from '../http/refused.js';
import { Limits } from './limits.js';
import { CAP_RETRY_MS, CAPS, limited, type RateName } from './rates-and-caps.js';

export type LimitCheck = (call: {
  readonly limits: Limits;
  readonly address: string;
  readonly request: Request<{ id: string }>;
  readonly response: Response;
}) => Promise<Refusal | undefined> | Refusal | undefined;

const CHECKS = Symbol('limits');

/** States a route's limits: rates that each request spends, or checks of its own. They apply before its token is looked up. */
export const Limit = (...checks: (RateName | LimitCheck)[]): MethodDecorator => SetMetadata(CHECKS, checks);

@Injectable()
export class LimitGuard implements CanActivate {
  constructor(
    private readonly limits: Limits,
    private readonly reflector: Reflector,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const { limits } = this;
    const checks = this.reflector.get<(RateName | LimitCheck)[] | undefined>(CHECKS, context.getHandler());
    if (checks === undefined) return true;
    const request = context.switchToHttp().getRequest<Request<{ id: string }>>();
    if (!limits.appliesTo(request)) return true;
    const response = context.switchToHttp().getResponse<Response>();
    const address = limits.addressOf(request);
    for (const check of checks) {
      const refusal = await (typeof check === 'string'
        ? limits.rates.spend(check, address)
        : check({ limits, address, request, response }));
      if (refusal !== undefined) throw new Refused(refusal);
    }
    return true;
  }
}

/** The limit that all of the API shares. It is middleware so that it applies before a body is read, and to unknown routes. */
export const requestLimit =
  (limits: Limits): RequestHandler =>
  async (request, _response, next) => {
    const refusal = limits.appliesTo(request)
      ? await limits.arrive('requests', limits.addressOf(request))
      : undefined;
    next(refusal && new Refused(refusal));
  };

/** Holds one of an address's places for exports until the response closes. */
export const openExports: LimitCheck = ({ limits, address, response }) => {
  if (limits.exports.of(address) >= CAPS.open_exports) {
    limits.met('open_exports');
    return limited(`One address may run ${CAPS.open_exports} exports at once.`, CAP_RETRY_MS);
  }
  if (response.closed) return undefined;
  limits.exports.add(address, 1);
  response.once('close', () => limits.exports.add(address, -1));
  return undefined;
};

/** Every code is paid for first and a right one refunded, so that guesses sent together cannot outrun the count. */
export const inviteCodes: LimitCheck = async ({ limits: { rates }, address, request, response }) => {
  if (isId(request.params.id)) return undefined;
  const refusal = await rates.spend('invite_codes', address);
  response.once('finish', () => {
    if (refusal === undefined && response.statusCode !== 404) void rates.refund('invite_codes', address);
  });
  return refusal;
};
