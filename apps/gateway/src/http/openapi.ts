import {
  commandSchema,
  followSchema,
  joinSchema,
  leaveSchema,
  problemSchema,
  reactSchema,
  serverMessageSchemas,
} from '@nertz/protocol';
import type { INestApplication } from '@nestjs/common';
import { ApiExtension, DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { z } from 'zod';
import { type Format, TYPES } from './downloads.js';
import { correctSchemas } from './openapi-schemas.js';

const DESCRIPTION = `Play and study Nertz. Reading needs no token; writing needs the one from \`POST /v1/players\`.
Errors are RFC 9457 problem details with a stable \`code\`. Ignore fields and events that you do not know.

Matches are played over socket.io 4, with \`transports: ["websocket"]\` and \`auth: {token}\`.
The schemas named here are listed at the end of this page. Any request may be answered with a Refusal.

| Direction | Message | Payload | Acknowledgement |
|---|---|---|---|
| to server | \`join\` | JoinRequest | JoinAck |
| to server | \`command\` | CommandRequest | CommandAck |
| to server | \`leave\` | LeaveRequest | \`{ok: true}\` |
| to server | \`react\` | ReactRequest | \`{ok: true}\` |
| to server | \`inbox\` | \`{}\` | InboxAck |
| to server | \`seek\` | \`{}\` | SeekAck |
| to server | \`unseek\` | \`{}\` | \`{ok: true}\` |
| to server | \`follow\` | FollowRequest | FollowAck |
| to server | \`unfollow\` | FollowRequest | \`{ok: true}\` |
| to server | \`ping\` | \`{}\` | \`{ok: true}\` |
| to client | \`events\` | EventsMessage | |
| to client | \`left\` | LeftMessage | |
| to client | \`probe\` | ProbeMessage | at once, with nothing |
| to client | \`timing\` | TimingMessage | |
| to client | \`rematch\` | RematchMessage | |
| to client | \`reaction\` | ReactionMessage | |
| to client | \`inbox\` | Inbox | |
| to client | \`paired\` | PairedMessage | |
| to client | \`tournament\` | TournamentMessage | |`;

/** JSON Schemas that no route mentions, with their references in the form that OpenAPI expects. */
function componentsOf(schemas: Record<string, z.ZodType>, io: 'input' | 'output'): object {
  const named = Object.entries(schemas).map(([id, schema]) =>
    schema.meta()?.id === id ? schema : schema.meta({ id }),
  );
  const { definitions } = z.toJSONSchema(z.union(named), { io, target: 'openapi-3.0' });
  return JSON.parse(
    JSON.stringify(definitions).replaceAll('#/definitions/', '#/components/schemas/'),
  ) as object;
}

const OTHER_FORMATS = 'x-other-formats';

/** Says that a route's 200 may also come as text in these formats. */
export const ApiOtherFormats = (...formats: Exclude<Format, 'json'>[]): MethodDecorator =>
  ApiExtension(OTHER_FORMATS, formats);

function describeOtherFormats({ paths }: OpenAPIObject): void {
  for (const { get } of Object.values(paths)) {
    const { [OTHER_FORMATS]: formats = [] } = (get ?? {}) as { [OTHER_FORMATS]?: Format[] };
    const ok = get?.responses[200];
    if (get === undefined || ok === undefined || !('content' in ok)) continue;
    Reflect.deleteProperty(get, OTHER_FORMATS);
    for (const format of formats)
      ok.content = { ...ok.content, [TYPES[format]]: { schema: { type: 'string' } } };
  }
}

export function describeApi(app: INestApplication, version: string): OpenAPIObject {
  const config = new DocumentBuilder()
    .setTitle('nertz')
    .setDescription(DESCRIPTION)
    .setVersion(version)
    .setLicense('MIT', 'https://opensource.org/license/mit')
    // Relative to the document itself.
    .addServer('.')
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'token' })
    .addGlobalResponse({
      status: 'default',
      description: 'A refusal or a failure',
      content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
    })
    .build();
  const routes = SwaggerModule.createDocument(app, config);
  const requests = {
    JoinRequest: joinSchema,
    CommandRequest: commandSchema,
    LeaveRequest: leaveSchema,
    ReactRequest: reactSchema,
    FollowRequest: followSchema,
  };
  const schemas = {
    ...componentsOf(requests, 'input'),
    ...componentsOf({ ...serverMessageSchemas, Problem: problemSchema }, 'output'),
    ...routes.components?.schemas,
  };
  // A route that says nothing of a token needs none.
  const document = { ...routes, security: [], components: { ...routes.components, schemas } };
  correctSchemas(document, Object.keys(requests));
  describeOtherFormats(document);
  return document;
}

export function serveOpenApi(app: INestApplication, document: () => OpenAPIObject): void {
  SwaggerModule.setup('docs', app, document, {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'nertz API',
  });
}
