import { type ArgumentsHost, Catch, type ExceptionFilter, NotFoundException } from '@nestjs/common';
import type { Request, Response } from 'express';
import type { Logger } from 'pino';
import { problem, problemOf, sendProblem } from './problems.js';
import { Refused } from './refused.js';
import { routeOf } from './request-log.js';

/** Answers every request that a route did not. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(
    private readonly logger: Logger,
    private readonly methodsAt: (path: string) => string[],
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<Request>();
    const response = host.switchToHttp().getResponse<Response>();
    const allowed = error instanceof NotFoundException ? this.methodsAt(request.path).join(', ') : '';
    if (allowed !== '') {
      return sendProblem(
        response.set('Allow', allowed),
        problem(405, 'wrong_method', `This route takes ${allowed}.`),
      );
    }
    const details = problemOf(error);
    if (details.status >= 500 && !(error instanceof Refused)) {
      this.logger.error({ err: error, method: request.method, route: routeOf(request) }, 'A request failed');
    }
    // A stream that breaks must not look complete.
    if (response.headersSent) response.destroy();
    else sendProblem(response, details, error instanceof Refused ? error.refusal.retryAfterMs : undefined);
  }
}
