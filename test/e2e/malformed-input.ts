import fc from 'fast-check';

const AWKWARD_TEXTS = [
  ['', ' ', '\0', 'a\0b', '\ud800', '\\', '%', "'; --", '{a,"b"}', ':id', '$1', 'x'.repeat(300), 'me'],
  ['__proto__', 'constructor', 'toString', 'length', 'null', 'NaN', 'true', '0', '-1', '1', '2', '1e3'],
  ['32768', '2147483647', '2147483648', '999999999999999', '9'.repeat(30), '0000-01-01', '2026-02-30'],
  ['9999-12-31T23:59:59-23:59', '00000000-0000-4000-8000-000000000000', 'AH', 'X1:5H'],
].flat();
const awkwardText = fc.oneof(fc.string({ unit: 'binary', maxLength: 12 }), fc.constantFrom(...AWKWARD_TEXTS));
const awkwardNumber = fc.constantFrom(-1, 0, 1, 2, 0.5, 7, 1000, 32_768, 2 ** 31, 2 ** 53 - 1, 1e308);

/** Any JSON at all, with a taste for what breaks parsers and databases. */
export const junk = fc.oneof(
  awkwardText,
  awkwardNumber,
  fc.jsonValue({ maxDepth: 2 }),
  fc.dictionary(awkwardText, fc.oneof(awkwardText, awkwardNumber), { maxKeys: 2 }),
  fc.constant(JSON.parse(`${'['.repeat(500)}${']'.repeat(500)}`)),
);

export const mostly = (usual, odd, weight = 9) =>
  fc.oneof({ arbitrary: usual, weight }, { arbitrary: odd, weight: 1 });

/** What a cursor might look like inside, so that a forged one gets past its decoding. */
export const forgedCursor = fc
  .tuple(fc.array(fc.oneof(awkwardText, awkwardNumber), { minLength: 1, maxLength: 5 }), fc.boolean())
  .map(([parts, json]) => Buffer.from(json ? JSON.stringify(parts) : parts.join(' ')).toString('base64url'));

/**
 * Values that follow a schema of the API reference except here and there. Pure junk fails at the first check;
 * these reach the last. `known` gives real values, such as ids, by the name of their field.
 */
export function nearly(schema, schemas, known, name = '') {
  const inner = (part, key = name) => nearly(part, schemas, known, key);
  if (schema.$ref) return inner(schemas[schema.$ref.split('/').at(-1)]);
  const options = schema.oneOf ?? schema.anyOf ?? schema.allOf;
  if (options) return fc.oneof(...options.map((option) => inner(option)));
  return mostly(known[name] ?? following(schema, inner), junk, 14);
}

function following(schema, inner) {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if ('const' in schema) return fc.constant(schema.const);
  switch (schema.type) {
    case 'object': {
      const fields = Object.entries(schema.properties ?? {}).map(([key, part]) => [
        key,
        schema.required?.includes(key)
          ? inner(part, key)
          : mostly(fc.constant(undefined), inner(part, key), 3),
      ]);
      return fc.record(Object.fromEntries(fields));
    }
    case 'array':
      return fc.array(inner(schema.items), { minLength: schema.minItems ?? 0, maxLength: 3 });
    case 'integer':
    case 'number':
      return mostly(fc.constantFrom(schema.minimum ?? 0, schema.maximum ?? 1), awkwardNumber, 4);
    case 'boolean':
      return fc.boolean();
    default:
      return fc.oneof(awkwardText, fc.constantFrom('1', '2', '32768', '2147483647'));
  }
}
