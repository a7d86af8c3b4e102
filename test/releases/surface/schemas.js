import { isDeepStrictEqual } from 'node:util';

/** A value that a program is given, such as an answer: it must hold at least what it did. */
export const GIVEN = 'given';
/** A value that is taken from a program, such as a request: at least the same ones must be accepted. */
export const TAKEN = 'taken';

const LOWER_BOUNDS = ['minimum', 'minLength', 'minItems', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'maxLength', 'maxItems', 'maxProperties'];
const STRUCTURE = [
  'type',
  'literal',
  'properties',
  'required',
  'additionalProperties',
  'items',
  'calls',
  'of',
];
const ANNOTATIONS = ['id', 'title', 'description', 'example', 'examples', 'deprecated', 'discriminator'];

export function resolve(schema, document) {
  if (schema.$ref === undefined) return schema;
  const keys = schema.$ref.split('/').slice(1);
  return resolve(
    keys.reduce((part, key) => part[key], document),
    document,
  );
}

const typeOf = (literal) =>
  literal === null ? 'null' : Number.isInteger(literal) ? 'integer' : typeof literal;

/** A schema as a flat list of what it may be: each has one type, and one `literal` at most. */
function alternativesOf(reference, document) {
  const schema = resolve(reference, document);
  const { nullable, oneOf, anyOf, allOf, enum: literals } = schema;
  if (allOf?.length > 1) throw new Error('An allOf of several schemas cannot be compared');
  const parts = oneOf ?? anyOf ?? allOf;
  const own =
    parts?.flatMap((part) => alternativesOf(part, document)) ??
    literals?.map((literal) => (literal === null ? { type: 'null' } : { type: typeOf(literal), literal }));
  return [...(own ?? [schema]), ...(nullable ? [{ type: 'null' }] : [])];
}

const covers = (wide, narrow) =>
  wide.type === undefined ||
  wide.type === narrow.type ||
  (wide.type === 'number' && narrow.type === 'integer');

const isNothing = ({ type }) => type === 'null' || type === 'undefined';

/** The rules that the new schema adds or tightens. Any keyword that is not understood counts as one. */
function* tighterRules(was, now, at) {
  for (const [key, rule] of Object.entries(now)) {
    if ([...STRUCTURE, ...ANNOTATIONS, 'nullable', 'default'].includes(key)) continue;
    // It holds every integer that JSON carries exactly.
    if (key === 'format' && rule === 'int64') continue;
    if (LOWER_BOUNDS.includes(key) && rule <= was[key]) continue;
    if (UPPER_BOUNDS.includes(key) && rule >= was[key]) continue;
    if (isDeepStrictEqual(rule, was[key])) continue;
    yield `${at}: ${key} was ${JSON.stringify(was[key]) ?? 'not set'}, and is ${JSON.stringify(rule)}`;
  }
  if (now.additionalProperties === false && was.additionalProperties !== false)
    yield `${at} refuses keys that it took`;
}

/** Compares the JSON Schemas of an old document with those of a new one. */
export class Comparison {
  /** By role and old schema, the losses against each new schema. One that is still being compared has none. */
  #known = { [GIVEN]: new Map(), [TAKEN]: new Map() };

  /** @param isHandedBack Whether a program only passes on such an object as it got it, and never writes one. */
  constructor(old, current, isHandedBack = (_schema) => false) {
    this.old = old;
    this.current = current;
    this.isHandedBack = isHandedBack;
  }

  /** What a program that was written for `was` would miss in `now`, in sentences that begin with `at`. */
  losses(was, now, role, at) {
    if (now === undefined) return [`${at} is gone`];
    const [before, after] = [resolve(was, this.old), resolve(now, this.current)];
    const known = this.#known[role];
    if (!known.has(before)) known.set(before, new Map());
    const results = known.get(before);
    if (!results.has(after)) results.set(after, []).set(after, [...this.#compare(before, after, role)]);
    return results.get(after).map((loss) => at + loss);
  }

  *#compare(was, now, role) {
    const [before, after] = [alternativesOf(was, this.old), alternativesOf(now, this.current)];
    if (role === TAKEN && 'default' in was && !isDeepStrictEqual(was.default, now.default))
      yield `: default was ${JSON.stringify(was.default)}, and is ${JSON.stringify(now.default)}`;
    for (const one of before) {
      // Nobody misses a null in an answer, nor a value about which nothing was promised.
      if (role === GIVEN && (isNothing(one) || one.type === undefined)) continue;
      const tag = before.length > 1 ? this.#tagOf(one, before) : undefined;
      const name = tag === undefined ? '' : `(${tag.literals.join('|')})`;
      const [fewest] = after
        .filter((other) => this.#succeeds(one, other, role, tag))
        .map((other) => [...this.#compareParts(one, other, role, name)])
        .sort((some, others) => some.length - others.length);
      yield* fewest ?? [`: ${name || JSON.stringify(one.literal) || one.type || 'any value'} is gone`];
    }
    const gaveNothing = before.length === 1 && before[0].type === 'undefined';
    if (role === TAKEN || gaveNothing) return;
    // Programs are told to expect new values and new kinds of object, but not a value of another type.
    const isExpected = (other) =>
      before.some((one) => covers(one, other) || ('literal' in one && covers(other, one) && other.type));
    for (const type of new Set(after.filter((other) => !isExpected(other)).map((other) => other.type)))
      yield ` may now be ${type ?? 'anything'}`;
  }

  /** The field that tells an object from the others of its union, such as an event's `type`, with its values. */
  #tagOf(one, union) {
    const objects = union.filter(({ type }) => type === 'object');
    if (one.type !== 'object' || objects.length < 2) return undefined;
    const key = Object.keys(one.properties ?? {}).find((name) => {
      const values = objects.map((each) => literalsAt(each, name, this.old));
      return values.every(({ length }) => length > 0) && new Set(values.map(String)).size > 1;
    });
    return key && { key, literals: literalsAt(one, key, this.old) };
  }

  /** Whether an alternative of the new schema can stand for one of the old. */
  #succeeds(one, other, role, tag) {
    if ('literal' in one) return 'literal' in other ? one.literal === other.literal : covers(other, one);
    if (
      role === GIVEN ? !covers(one, other) && !covers(other, one) : 'literal' in other || !covers(other, one)
    )
      return false;
    return !tag || literalsAt(other, tag.key, this.current).some((value) => tag.literals.includes(value));
  }

  *#compareParts(was, now, asked, at) {
    if (now.type === undefined && asked === TAKEN) return yield* tighterRules(was, now, at);
    const role = was.type === 'object' && this.isHandedBack(was) ? GIVEN : asked;
    if (role === TAKEN && !('literal' in was)) yield* tighterRules(was, now, at);
    for (const [key, field] of Object.entries(was.properties ?? {}))
      yield* this.losses(field, now.properties?.[key], role, `${at}.${key}`);
    const [loose, strict] = role === GIVEN ? [now, was] : [was, now];
    for (const key of strict.required ?? []) {
      if (loose.required?.includes(key) || now.properties?.[key] === undefined) continue;
      yield `${at}.${key} ${role === GIVEN ? 'may now be missing' : 'is now required'}`;
    }
    if (was.items !== undefined) yield* this.losses(was.items, now.items ?? {}, role, `${at}[]`);
    if (typeof was.additionalProperties === 'object')
      yield* this.losses(was.additionalProperties, now.additionalProperties || undefined, role, `${at}.*`);
    for (const [index, argument] of (was.of ?? []).entries())
      yield* this.losses(argument, now.of?.[index], role, at);
    for (const { takes, gives } of was.calls ?? []) {
      const [fewest] = (now.calls ?? [])
        .map((call) => [
          ...this.losses(takes, call.takes, role === GIVEN ? TAKEN : GIVEN, at),
          ...this.losses(gives, call.gives, role, `${at}()`),
        ])
        .sort((some, others) => some.length - others.length);
      yield* fewest ?? [`${at} cannot be called`];
    }
  }
}

function literalsAt({ properties }, key, document) {
  if (properties?.[key] === undefined) return [];
  const alternatives = alternativesOf(properties[key], document);
  return alternatives.every((each) => 'literal' in each) ? alternatives.map(({ literal }) => literal) : [];
}
