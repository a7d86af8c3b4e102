import { isRefusal } from '@nertz/domain';
import type { Player } from '@nertz/protocol';
import {
  applyDecorators,
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  Injectable,
  UseGuards,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiBearerAuth, ApiSecurity } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Refused } from '../http/refused.js';
import { Authenticator, NO_TOKEN } from './authenticator.js';

type Decorator = MethodDecorator & ClassDecorator;

const Token = Reflector.createDecorator<'required' | 'optional' | 'ignoredIfWrong'>();
const callers = new WeakMap<Request, Player>();
const requestOf = (context: ExecutionContext): Request => context.switchToHttp().getRequest<Request>();

@Injectable()
class TokenGuard implements CanActivate {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly reflector: Reflector,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = requestOf(context);
    const need = this.reflector.getAllAndOverride(Token, [context.getHandler(), context.getClass()]);
    context.switchToHttp().getResponse<Response>().vary('Authorization');
    const header = request.headers.authorization;
    if (header === undefined && need !== 'required') return true;
    const caller = header === undefined ? NO_TOKEN : await this.authenticator.byHeader(header);
    if (!isRefusal(caller)) callers.set(request, caller);
    else if (need !== 'ignoredIfWrong') throw new Refused(caller);
    return true;
  }
}

/** The token of a request that has passed `SignedIn`. */
export const bearerOf = ({ headers }: Request): string =>
  (headers.authorization ?? '').replace(/^Bearer +/i, '');

export const SignedIn = (): Decorator =>
  applyDecorators(Token('required'), UseGuards(TokenGuard), ApiBearerAuth());

/**
 * For routes that show more to a caller whom they know.
 * @param ignoreWrongToken For a route that has always answered whatever the header held.
 */
export const MaybeSignedIn = ({ ignoreWrongToken = false } = {}): Decorator =>
  applyDecorators(
    Token(ignoreWrongToken ? 'ignoredIfWrong' : 'optional'),
    UseGuards(TokenGuard),
    ApiBearerAuth(),
    ApiSecurity({}),
  );

/** The player whose token came with the request; null if none did. */
export const Caller = createParamDecorator(
  (_data: unknown, context: ExecutionContext): Player | null => callers.get(requestOf(context)) ?? null,
);
