import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { Request, Response } from 'express';
import type { Logger } from 'pino';
import { problemOf, sendProblem } from './problems.js';
import { Refused } from './refused.js';
import { routeOf } from './request-log.js';

/** Answers every request that a route did not. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly logger: Logger) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<Request>();
    const response = host.switchToHttp().getResponse<Response>();
    const problem = problemOf(error);
    if (problem.status >= 500 && !(error instanceof Refused)) {
      this.logger.error({ err: error, method: request.method, route: routeOf(request) }, 'A request failed');
    }
    // A stream that breaks must not look complete.
    if (response.headersSent) response.destroy();
    else sendProblem(response, problem, error instanceof Refused ? error.refusal.retryAfterMs : undefined);
  }
}
