import { refuse } from '@nertz/domain';
import type { Owner } from '@nertz/protocol';
import type { Request, Response } from 'express';
import { Refused } from '../http/refused.js';

export const PEER_HEADER = 'x-nertz-peer';
export const OWNER_AWAY = refuse('unavailable', 'The match is moving to another server. Try again shortly.');
const TIMEOUT_MS = 5000;

/** Thrown by a route that must change a match which another gateway owns. The request is then passed on whole. */
export class OwnedElsewhere extends Error {
  constructor(readonly owner: Owner) {
    super('Another gateway owns the match');
  }
}

export async function forward(request: Request, response: Response, owner: Owner): Promise<void> {
  // One hop at most, so that two gateways cannot pass a request back and forth.
  if (request.headers[PEER_HEADER] !== undefined) throw new Refused(OWNER_AWAY);
  try {
    const answer = await fetch(new URL(request.path, owner.url), {
      method: request.method,
      headers: { authorization: request.headers.authorization ?? '', [PEER_HEADER]: owner.secret },
      body: JSON.stringify(request.body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const body = await answer.text();
    for (const name of ['content-type', 'retry-after']) {
      const value = answer.headers.get(name);
      if (value !== null) response.set(name, value);
    }
    response.status(answer.status).send(body);
  } catch {
    throw new Refused(OWNER_AWAY);
  }
}
