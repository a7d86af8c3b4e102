import { isUtf8 } from 'node:buffer';
import { LIMITS } from '@nertz/protocol';
import { json, type RequestHandler } from 'express';

/** The parser reads all of a body that it refuses, so that the client hears why. Beyond this, that is not worth the wait. */
const REFUSE_UNREAD_BYTES = 16 * LIMITS.bodyBytes;

const parse = json({
  limit: LIMITS.bodyBytes,
  // Every body is JSON, so a forgotten Content-Type does no harm.
  type: () => true,
  verify: (_request, _response, body) => {
    if (!isUtf8(body)) throw Object.assign(new Error('The body is not UTF-8'), { status: 400 });
  },
});

export const jsonBodies: RequestHandler = (request, response, next) => {
  if (Number(request.headers['content-length'] ?? 0) <= REFUSE_UNREAD_BYTES)
    return parse(request, response, next);
  response.set('Connection', 'close');
  next(Object.assign(new Error('The body is too large'), { status: 413 }));
};
