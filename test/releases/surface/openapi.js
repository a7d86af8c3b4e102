import { Comparison, GIVEN, TAKEN } from './schemas.js';

const operationsOf = ({ paths }) =>
  new Map(
    Object.entries(paths).flatMap(([path, methods]) =>
      // A caller never sees the name of a path's parameter.
      Object.entries(methods).map(([method, operation]) => [
        `${method.toUpperCase()} ${path.replaceAll(/{\w+}/g, '*')}`,
        operation,
      ]),
    ),
  );

/** The query and the headers, as the fields of one object. */
function parametersOf({ parameters = [] }) {
  const named = parameters.filter((parameter) => parameter.in !== 'path');
  const nameOf = (parameter) => `${parameter.in}.${parameter.name}`;
  return {
    type: 'object',
    properties: Object.fromEntries(named.map((parameter) => [nameOf(parameter), parameter.schema])),
    required: named.filter(({ required }) => required).map(nameOf),
  };
}

const needsToken = ({ security = [] }) =>
  security.length > 0 && security.every((way) => Object.keys(way).length > 0);

function* operationLosses(comparison, was, now, at) {
  function* contentLosses(before, after, role, where) {
    for (const [type, { schema = {} }] of Object.entries(before?.content ?? {}))
      yield* comparison.losses(schema, after?.content?.[type]?.schema, role, `${where} ${type}`);
  }
  if (needsToken(now) && !needsToken(was)) yield `${at} now needs a token`;
  yield* comparison.losses(parametersOf(was), parametersOf(now), TAKEN, `${at} parameters`);
  if (now.requestBody?.required && !was.requestBody?.required) yield `${at} now needs a body`;
  yield* contentLosses(was.requestBody, now.requestBody, TAKEN, `${at} body`);
  for (const [status, response] of Object.entries(was.responses)) {
    if (status in now.responses)
      yield* contentLosses(response, now.responses[status], GIVEN, `${at} ${status}`);
    else yield `${at} ${status} is gone`;
  }
}

/** OpenAPI has no place for a socket, so the description has a table of its messages, with their schemas' names. */
export function socketMessagesOf({ info, components: { schemas } }) {
  const rows = info.description.matchAll(/^\| *to (server|client) *\| *`(\w+)` *\| *(\w+) *\|(.*)\|$/gm);
  return new Map(
    [...rows].map(([, to, name, payload, ack]) => [
      `${name} to ${to}`,
      { role: to === 'server' ? TAKEN : GIVEN, payload: schemas[payload], ack: schemas[ack.trim()] },
    ]),
  );
}

/** What a program written for the old document would miss in the new, on REST or on the socket. */
export function* openApiLosses(old, current) {
  const comparison = new Comparison(old, current);
  const operations = operationsOf(current);
  for (const [route, was] of operationsOf(old)) {
    if (operations.has(route)) yield* operationLosses(comparison, was, operations.get(route), route);
    else yield `${route} is gone`;
  }
  const messages = socketMessagesOf(current);
  for (const [name, { role, payload, ack }] of socketMessagesOf(old)) {
    const now = messages.get(name);
    yield* comparison.losses(payload, now?.payload, role, `message ${name}`);
    if (ack && now) yield* comparison.losses(ack, now.ack, GIVEN, `message ${name}: ack`);
  }
  const [before, after] = [old.components.schemas, current.components.schemas];
  if (after.Refusal) yield* comparison.losses(before.Refusal, after.Refusal, GIVEN, 'Refusal');
  // Generated clients name their types after these.
  for (const name in before) if (!(name in after)) yield `schema ${name} is gone`;
}
