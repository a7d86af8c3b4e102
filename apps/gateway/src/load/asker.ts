import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { Request } from 'express';
import { addressOf } from '../http/client-address.js';

/** Whose turns a request's reads take: its address, since accounts are free. */
export const Asker = createParamDecorator((_data: unknown, context: ExecutionContext): string =>
  addressOf(context.switchToHttp().getRequest<Request>()),
);
