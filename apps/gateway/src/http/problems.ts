import { STATUS_CODES } from 'node:http';
import type { RefusalCode } from '@nertz/domain';
import { LIMITS, type Problem } from '@nertz/protocol';
import { isOutage } from '@nertz/store';
import { HttpException } from '@nestjs/common';
import type { Response } from 'express';
import { Refused } from './refused.js';

const STATUS_OF: Partial<Record<RefusalCode, number>> = {
  invalid: 400,
  unauthorized: 401,
  code_needed: 403,
  other_origin: 403,
  not_host: 403,
  not_seated: 403,
  sealed: 403,
  barred: 403,
  banned: 403,
  not_found: 404,
  rate_limited: 429,
  unavailable: 503,
};
const CONFLICT = 409;

export function problem(status: number, code: string, detail: string, field?: string): Problem {
  return { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, code, detail, field };
}

/** The status of an error that Nest, Express or the body parser raised over a bad request. */
function clientStatusOf(error: unknown): number | null {
  const given = typeof error === 'object' && error !== null && 'status' in error ? error.status : null;
  const status = error instanceof HttpException ? error.getStatus() : given;
  return typeof status === 'number' && status >= 400 && status < 500 ? status : null;
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refused) {
    const { code, message, field } = error.refusal;
    return problem(STATUS_OF[code] ?? CONFLICT, code, message, field);
  }
  const status = clientStatusOf(error);
  if (status === 404)
    return problem(404, 'not_found', 'There is no such route. The API is described at /docs.');
  if (status === 413)
    return problem(413, 'too_large', `A request body may hold at most ${LIMITS.bodyBytes} bytes.`);
  if (status !== null) {
    return problem(
      status,
      'invalid',
      `The request cannot be read: ${error instanceof Error ? error.message : status}`,
    );
  }
  if (isOutage(error)) return problem(503, 'unavailable', 'The database is out of reach. Try again shortly.');
  return problem(500, 'internal', 'The server made a mistake, and has logged it.');
}

export function sendProblem(response: Response, details: Problem, retryAfterMs = 1000): void {
  // They may have been set for a file that then could not be sent.
  response.removeHeader('Content-Encoding');
  response.removeHeader('ETag');
  if (details.status === 401) response.set('WWW-Authenticate', 'Bearer');
  if (details.status === 429 || details.status === 503)
    response.set('Retry-After', String(Math.ceil(retryAfterMs / 1000)));
  response.status(details.status).type('application/problem+json').send(JSON.stringify(details));
}
