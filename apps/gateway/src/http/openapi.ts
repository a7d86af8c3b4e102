import { commandSchema, joinSchema, leaveSchema, problemSchema, serverMessageSchemas } from '@nertz/protocol';
import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import type { RequestHandler } from 'express';
import { z } from 'zod';

const DESCRIPTION = `Play and study Nertz. Reading needs no token; writing needs the one from \`POST /v1/players\`.
Errors are RFC 9457 problem details with a stable \`code\`. Ignore fields and events that you do not know.

Matches are played over socket.io 4, with \`transports: ["websocket"]\` and \`auth: {token}\`.
The schemas named here are listed at the end of this page. Any request may be answered with a Refusal.

| Direction | Message | Payload | Acknowledgement |
|---|---|---|---|
| to server | \`join\` | JoinRequest | JoinAck |
| to server | \`command\` | CommandRequest | CommandAck |
| to server | \`leave\` | LeaveRequest | \`{ok: true}\` |
| to client | \`events\` | EventsMessage | |
| to client | \`left\` | LeftMessage | |
| to client | \`probe\` | ProbeMessage | at once, with nothing |
| to client | \`timing\` | TimingMessage | |
| to client | \`rematch\` | RematchMessage | |`;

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

export function serveOpenApi(app: INestApplication, version: string, limit: RequestHandler): void {
  app.use('/openapi.json', limit);
  const config = new DocumentBuilder()
    .setTitle('nertz')
    .setDescription(DESCRIPTION)
    .setVersion(version)
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'token' })
    .addGlobalResponse({
      status: 'default',
      description: 'A refusal or a failure',
      content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
    })
    .build();
  SwaggerModule.setup(
    'docs',
    app,
    () => {
      const document = SwaggerModule.createDocument(app, config);
      const schemas = {
        ...componentsOf(
          { JoinRequest: joinSchema, CommandRequest: commandSchema, LeaveRequest: leaveSchema },
          'input',
        ),
        ...componentsOf({ ...serverMessageSchemas, Problem: problemSchema }, 'output'),
        ...document.components?.schemas,
      };
      return { ...document, components: { ...document.components, schemas } };
    },
    { jsonDocumentUrl: 'openapi.json', raw: ['json'], customSiteTitle: 'nertz API' },
  );
}
