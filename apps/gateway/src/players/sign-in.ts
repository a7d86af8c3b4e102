import { refuse } from '@nertz/domain';
import type { Player } from '@nertz/protocol';
import { PlayerStore } from '@nertz/store';
import {
  applyDecorators,
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  Injectable,
  UseGuards,
} from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { Request } from 'express';
import { Refused } from '../http/refused.js';

export const UNKNOWN_TOKEN = refuse('unauthorized', 'The token is unknown, or has been replaced.');
const NO_TOKEN = refuse(
  'unauthorized',
  'Send "Authorization: Bearer TOKEN", with the token from POST /v1/players.',
);

const callers = new WeakMap<Request, Player>();
const requestOf = (context: ExecutionContext): Request => context.switchToHttp().getRequest<Request>();

@Injectable()
class TokenGuard implements CanActivate {
  constructor(private readonly players: PlayerStore) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = requestOf(context);
    const header = request.headers.authorization;
    if (header === undefined) return true;
    const token = /^Bearer +(\S+)$/i.exec(header)?.[1];
    if (token === undefined) throw new Refused(NO_TOKEN);
    const player = await this.players.findByToken(token);
    if (player === null) throw new Refused(UNKNOWN_TOKEN);
    callers.set(request, player);
    return true;
  }
}

const callerGuard: CanActivate = {
  canActivate(context) {
    if (!callers.has(requestOf(context))) throw new Refused(NO_TOKEN);
    return true;
  },
};

export const SignedIn = (): MethodDecorator & ClassDecorator =>
  applyDecorators(UseGuards(TokenGuard, callerGuard), ApiBearerAuth());

/** For routes that show more to a caller whom they know. */
export const MaybeSignedIn = (): MethodDecorator & ClassDecorator =>
  applyDecorators(UseGuards(TokenGuard), ApiBearerAuth());

/** The player whose token came with the request; null if none did. */
export const Caller = createParamDecorator(
  (_data: unknown, context: ExecutionContext): Player | null => callers.get(requestOf(context)) ?? null,
);

/** For a route that needs a token only sometimes. */
export function signedIn(caller: Player | null): Player {
  if (caller === null) throw new Refused(NO_TOKEN);
  return caller;
}
