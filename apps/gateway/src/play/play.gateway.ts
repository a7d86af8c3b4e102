import { LIMITS } from '@nertz/protocol';
import { type OnGatewayConnection, type OnGatewayInit, WebSocketGateway } from '@nestjs/websockets';
import type { Server } from 'socket.io';
import { GatewayOptions } from '../gateway-options.js';
import { Hosting } from '../hosting/hosting.js';
import { TableOutlet } from '../hosting/table-outlet.js';
import type { Connection } from '../limits/wire.js';
import { Meters } from '../metrics/meters.js';
import { Admission } from './admission.js';
import type { PlayerSocket } from './attachment.js';
import { gatherWrites } from './gather-writes.js';
import { Identities } from './identities.js';
import { type SessionContext, SocketSession } from './socket-session.js';

/**
 * Admits sockets. Their messages go to a session each and not through `@SubscribeMessage`, whose handlers run
 * concurrently and so could reorder one player's commands.
 */
@WebSocketGateway({
  transports: ['websocket'],
  serveClient: false,
  maxHttpBufferSize: LIMITS.bodyBytes,
  // Together: a dead link is noticed within 8 s.
  pingInterval: 3000,
  pingTimeout: 5000,
  connectTimeout: 10_000,
})
export class PlayGateway implements OnGatewayInit, OnGatewayConnection {
  private readonly context: SessionContext;

  constructor(
    private readonly outlet: TableOutlet,
    private readonly admission: Admission,
    hosting: Hosting,
    meters: Meters,
    identities: Identities,
    { logger }: GatewayOptions,
  ) {
    this.context = {
      hosting,
      identities,
      meters,
      onError: (error) => logger.error({ err: error }, 'A socket message failed'),
    };
  }

  afterInit(server: Server): void {
    this.outlet.attach(server);
    server.engine.on('connection', (connection: Connection) => {
      this.admission.wireOf(connection);
      gatherWrites(connection);
    });
    server.use((socket, next) => {
      void this.admission
        .check(socket)
        .then((refusal) => next(refusal && Object.assign(new Error(refusal.code), { data: refusal })));
    });
  }

  handleConnection(socket: PlayerSocket): void {
    const kind = this.admission.kindOf(socket);
    const { sockets } = this.context.meters;
    sockets.inc({ kind });
    socket.once('disconnect', () => sockets.dec({ kind }));
    new SocketSession(socket, kind === 'pipe', this.admission.wireOf(socket.conn), this.context).listen();
  }
}
