import { isUtf8 } from 'node:buffer';
import { LIMITS } from '@nertz/protocol';
import { json } from 'express';

export const jsonBodies = json({
  limit: LIMITS.bodyBytes,
  // Every body is JSON, so a forgotten Content-Type does no harm.
  type: () => true,
  verify: (_request, _response, body) => {
    if (!isUtf8(body)) throw Object.assign(new Error('The body is not UTF-8'), { status: 400 });
  },
});
