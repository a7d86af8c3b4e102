import type { OpenAPIObject } from '@nestjs/swagger';

type Node = Record<string, unknown>;

const PREFIX = '#/components/schemas/';

function* nodesIn(value: unknown): Generator<Node> {
  if (typeof value !== 'object' || value === null) return;
  if (!Array.isArray(value)) yield value as Node;
  for (const inner of Object.values(value)) yield* nodesIn(inner);
}

const nameIn = (node: unknown): string | undefined =>
  (node as { $ref?: string } | undefined)?.$ref?.slice(PREFIX.length);

/** The names of the schemas that `value` leads to. */
function reachedFrom(value: unknown, schemas: Node, reached = new Set<string>()): Set<string> {
  for (const node of nodesIn(value)) {
    const name = nameIn(node);
    if (name !== undefined && !reached.has(name)) reachedFrom(schemas[name], schemas, reached.add(name));
  }
  return reached;
}

/** In OpenAPI 3.0, `nullable` lifts only a `type` beside it: not an `enum`, nor a schema that is referred to. */
function allowNull(node: Node, schemas: Node): void {
  const name = Array.isArray(node.allOf) ? nameIn(node.allOf[0]) : undefined;
  if (name !== undefined) {
    delete node.allOf;
    Object.assign(node, { ...structuredClone(schemas[name] as Node), ...node });
  }
  if (Array.isArray(node.enum) && !node.enum.includes(null)) node.enum = [...(node.enum as unknown[]), null];
}

/** Generators take an integer for 32 bits unless they are told otherwise, and a time needs more. */
function widenInteger(node: Node): void {
  if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
  if (node.maximum !== Number.MAX_SAFE_INTEGER) return;
  delete node.maximum;
  node.format = 'int64';
}

/**
 * Corrects, in place, what zod's JSON Schemas would tell a generated client.
 * @param socketRequests The names of the schemas of messages to the server.
 */
export function correctSchemas(document: OpenAPIObject, socketRequests: readonly string[]): void {
  const schemas = document.components?.schemas ?? {};
  const bodies = [...nodesIn(document.paths)].map(({ requestBody }) => requestBody);
  const requests = reachedFrom([bodies, socketRequests.map((name) => ({ $ref: PREFIX + name }))], schemas);
  // A request with an unknown key is refused, but answers gain fields from release to release.
  for (const [name, schema] of Object.entries(schemas)) {
    if (requests.has(name)) continue;
    for (const node of nodesIn(schema))
      if (node.additionalProperties === false) delete node.additionalProperties;
  }
  for (const node of nodesIn(document)) {
    if (node.nullable === true) allowNull(node, schemas);
    if (node.type === 'integer') widenInteger(node);
  }
}
