import { readTime } from '@nertz/protocol';
import type { CallHandler, ExecutionContext, NestInterceptor } from '@nestjs/common';
import type { Response } from 'express';
import type { Observable } from 'rxjs';

/** Says how a doubtful number in `from` or `to` was read. It cannot be refused, since programs may send any number. */
export class TimeWarnings implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const response = context.switchToHttp().getResponse<Response>();
    const { query } = response.req;
    for (const key of ['from', 'to']) {
      const text = query[key];
      const time = typeof text === 'string' ? readTime(text) : null;
      if (time?.doubtful)
        response.append('Warning', `299 - "${key} was read as ${new Date(time.first).toISOString()}"`);
    }
    return next.handle();
  }
}
