import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { OpenAPIObject } from '@nestjs/swagger';
import { Router } from 'express';
import { Registry } from 'prom-client';
import { AnalyticsModule } from './analytics/analytics.module.js';
import { CoachModule } from './coach/coach.module.js';
import { DailyModule } from './daily/daily.module.js';
import { DependenciesModule, type GatewayDependencies } from './dependencies/dependencies.module.js';
import { allowedMethods } from './http/allowed-methods.js';
import { basePathOf } from './http/base-path.js';
import { crossOrigin } from './http/cors.js';
import { jsonBodies } from './http/json-bodies.js';
import { describeApi, serveOpenApi } from './http/openapi.js';
import { ProblemFilter } from './http/problem.filter.js';
import { requestLog } from './http/request-log.js';
import { SchemaPipe } from './http/schema.pipe.js';
import { securityHeaders } from './http/security-headers.js';
import { requestLimit } from './limits/limit.js';
import { Limits } from './limits/limits.js';
import { LoadModule } from './load/load.module.js';
import { MatchesModule } from './matches/matches.module.js';
import { OperationsModule } from './operations/operations.module.js';
import { PlayModule } from './play/play.module.js';
import { PlayersModule } from './players/players.module.js';
import { RatingsModule } from './ratings/ratings.module.js';
import { ReplaysModule } from './replays/replays.module.js';
import { ReportsModule } from './reports/reports.module.js';
import { SessionModule } from './session/session.module.js';
import { webClient, WebModule } from './web/web.module.js';

/** An HTTP connection on which nothing moves for this long is closed: a download that nobody reads, for one. */
const STALLED_AFTER_MS = 60_000;
/** Longer than a load balancer's usual 60 s, or it would now and then send a request into a connection as it closes. */
const KEEP_ALIVE_MS = 75_000;

@Module({
  imports: [
    LoadModule,
    PlayersModule,
    SessionModule,
    MatchesModule,
    PlayModule,
    DailyModule,
    ReplaysModule,
    ReportsModule,
    CoachModule,
    AnalyticsModule,
    RatingsModule,
    OperationsModule,
    WebModule,
  ],
})
class GatewayModule {}

/** Swagger's page takes the folder that it lies in for the API's address, so it must not lie in one of its own. */
const docsRedirect = Router({ strict: true }).get(['/docs/', '/docs/index.html'], (_request, response) =>
  response.redirect('../docs'),
);

/** The features, behind what every request passes through. */
export async function createApp(dependencies: GatewayDependencies): Promise<NestExpressApplication> {
  const { http, logger } = dependencies;
  const app = await NestFactory.create<NestExpressApplication>(
    { module: GatewayModule, imports: [DependenciesModule.of(dependencies)] },
    { logger: false, abortOnError: false, bodyParser: false, forceCloseConnections: true },
  );
  const limit = requestLimit(app.get(Limits));
  let document: OpenAPIObject | undefined;
  const api = (): OpenAPIObject => (document ??= describeApi(app, http.version));
  app.disable('x-powered-by');
  app.set('trust proxy', http.trust);
  app.getHttpServer().setTimeout(STALLED_AFTER_MS).keepAliveTimeout = KEEP_ALIVE_MS;
  app.use(requestLog(logger, app.get(Registry)));
  app.use(securityHeaders(http.publicUrl), crossOrigin(http.corsOrigins));
  app.use(webClient(basePathOf(http.publicUrl)), docsRedirect);
  app.use(['/v1', '/openapi.json'], limit);
  app.use(jsonBodies);
  app.useGlobalPipes(new SchemaPipe());
  app.useGlobalFilters(new ProblemFilter(logger, (path) => allowedMethods(api(), path)));
  serveOpenApi(app, api);
  return app;
}
