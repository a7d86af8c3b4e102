import { LIMITS } from '@nertz/protocol';
import { Inject } from '@nestjs/common';
import { type OnGatewayConnection, type OnGatewayInit, WebSocketGateway } from '@nestjs/websockets';
import type { Logger } from 'pino';
import type { Server, Socket } from 'socket.io';
import { LOGGER } from '../dependencies/dependencies.module.js';
import type { Connection } from '../limits/connection-limits.js';
import { Tables } from '../tables/tables.js';
import { eventFrame } from './frames.js';
import { Joins } from './joins.js';
import { PlayMetrics } from './play-metrics.js';
import { SignOuts } from './sign-outs.js';
import { SiteMessages } from './site-messages.js';
import { SocketGuard } from './socket-guard.js';
import { SocketSession } from './socket-session.js';
import { PING_EVERY_MS, Wire, wireOf } from './wire.js';

/**
 * Admits sockets. Their messages go to a session each and not through `@SubscribeMessage`, whose handlers run
 * concurrently and so could reorder one player's commands.
 */
@WebSocketGateway({
  transports: ['websocket'],
  serveClient: false,
  maxHttpBufferSize: LIMITS.bodyBytes,
  // Together: a dead link is noticed within 10 s.
  pingInterval: PING_EVERY_MS,
  pingTimeout: 5000,
  connectTimeout: 10_000,
})
export class PlayGateway implements OnGatewayInit, OnGatewayConnection {
  constructor(
    private readonly tables: Tables,
    private readonly guard: SocketGuard,
    private readonly joins: Joins,
    private readonly site: SiteMessages,
    private readonly signOuts: SignOuts,
    private readonly metrics: PlayMetrics,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  afterInit(server: Server): void {
    this.tables.broadcastThrough((clientIds, name, message) => {
      const frame = eventFrame(name, message);
      for (const id of clientIds) {
        const socket = server.sockets.sockets.get(id);
        if (socket !== undefined) wireOf(socket.conn).send(frame);
      }
    });
    server.engine.on(
      'connection',
      (connection: Connection) => new Wire(connection, this.guard.limitsOf(connection)),
    );
    server.use((socket, next) => {
      void this.guard
        .checkConnection(socket)
        .then((refusal) => next(refusal && Object.assign(new Error(refusal.code), { data: refusal })));
    });
  }

  handleConnection(socket: Socket): void {
    const { guard, joins, site, metrics, logger } = this;
    const kind = guard.kindOf(socket);
    const playerId = guard.accountOf(socket);
    if (playerId !== undefined) this.signOuts.watch(socket, playerId);
    metrics.sockets.inc({ kind });
    socket.once('disconnect', () => metrics.sockets.dec({ kind }));
    new SocketSession(socket, {
      limits: guard.limitsOf(socket.conn),
      joins,
      site,
      metrics: kind === 'pipe' ? null : metrics,
      onError: (error) => logger.error({ err: error }, 'A socket message failed'),
    }).listen();
  }
}
