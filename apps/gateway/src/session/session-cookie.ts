import { Injectable } from '@nestjs/common';
import type { CookieOptions, Request, Response } from 'express';
import { HttpSettings } from '../dependencies/settings.js';
import { basePathOf } from '../http/base-path.js';

/** The longest that browsers allow. */
const LIFETIME_MS = 400 * 24 * 3600 * 1000;

/** The cookie that holds a browser's token. */
@Injectable()
export class SessionCookie {
  constructor(private readonly settings: HttpSettings) {}

  /** Null if there is none, or if there are two: one of them was then planted by a neighbouring site. */
  read(request: Request): string | null {
    const start = `${this.shapeFor(request).name}=`;
    const [own, another] = (request.headers.cookie ?? '')
      .split(';')
      .map((pair) => pair.trim())
      .filter((pair) => pair.startsWith(start));
    return another === undefined ? own?.slice(start.length) || null : null;
  }

  write(response: Response, token: string): void {
    const { name, options } = this.shapeFor(response.req);
    response.cookie(name, token, { ...options, maxAge: LIFETIME_MS });
  }

  clear(response: Response): void {
    const { name, options } = this.shapeFor(response.req);
    response.clearCookie(name, options);
  }

  private shapeFor(request: Request): { name: string; options: CookieOptions } {
    const { publicUrl } = this.settings;
    const basePath = basePathOf(publicUrl);
    const secure = request.secure || /^https:/i.test(publicUrl ?? '');
    const options = { httpOnly: true, sameSite: 'strict', secure, path: `${basePath}/v1/session` } as const;
    if (!secure) return { name: 'nertz', options };
    // No other subdomain can set a `__Host-` cookie, but its path must be the root, which under a path is another site's.
    return basePath === ''
      ? { name: '__Host-nertz', options: { ...options, path: '/' } }
      : { name: '__Secure-nertz', options };
  }
}
