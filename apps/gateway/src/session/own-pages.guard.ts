import { refuse } from '@nertz/domain';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { HttpSettings } from '../dependencies/settings.js';
import { isFromOwnPage } from '../http/cors.js';
import { Refused } from '../http/refused.js';

const OTHER_ORIGIN = refuse('other_origin', "Only this server's own pages may use its cookie.");

/** Keeps a route's answers from caches and from other origins. `SameSite` lets in other ports and sibling subdomains. */
@Injectable()
export class OwnPagesGuard implements CanActivate {
  constructor(private readonly settings: HttpSettings) {}

  canActivate(context: ExecutionContext): boolean {
    const response = context.switchToHttp().getResponse<Response>();
    response.set('Cache-Control', 'no-store');
    if (!isFromOwnPage(response.req.headers, this.settings.publicUrl)) throw new Refused(OTHER_ORIGIN);
    return true;
  }
}
