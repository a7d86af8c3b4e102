import { isRefusal, type Refusal, refuse } from '@nertz/domain';

/** Carries a refusal out of a route, to be sent as problem details. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

export function accepted<Value extends object>(result: Value | Refusal): Value {
  if (isRefusal(result)) throw new Refused(result);
  return result;
}

export const notFound = (what: string): Refusal => refuse('not_found', `There is no such ${what}.`);

export function found<Value>(value: Value | null, what: string): Value {
  if (value === null) throw new Refused(notFound(what));
  return value;
}
