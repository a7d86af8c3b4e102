import { isRefusal } from '@nertz/domain';
import { LIMITS } from '@nertz/protocol';
import { type OnGatewayConnection, type OnGatewayInit, WebSocketGateway } from '@nestjs/websockets';
import type { Server, Socket } from 'socket.io';
import { GatewayOptions } from '../gateway-options.js';
import { Hosting } from '../hosting/hosting.js';
import { TableOutlet } from '../hosting/table-outlet.js';
import type { PlayerSocket } from './attachment.js';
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
    hosting: Hosting,
    identities: Identities,
    { logger }: GatewayOptions,
  ) {
    this.context = {
      hosting,
      identities,
      onError: (error) => logger.error({ err: error }, 'A socket message failed'),
    };
  }

  afterInit(server: Server): void {
    this.outlet.attach(server);
    server.use((socket, next) => void this.checkToken(socket).then(next));
  }

  handleConnection(socket: PlayerSocket): void {
    new SocketSession(socket, this.context).listen();
  }

  private async checkToken(socket: Socket): Promise<Error | undefined> {
    const { token = null } = socket.handshake.auth as { token?: unknown };
    const identity = token === null ? null : await this.context.identities.of(token);
    if (identity === null || !isRefusal(identity)) return undefined;
    return Object.assign(new Error(identity.code), { data: identity });
  }
}
