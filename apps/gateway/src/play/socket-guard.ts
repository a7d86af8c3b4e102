import { isRefusal, type Refusal, refuse } from '@nertz/domain';
import { isBotToken } from '@nertz/store';
import { type Identity, isWatcher } from '@nertz/table';
import { Inject, Injectable } from '@nestjs/common';
import type { Logger } from 'pino';
import type { Socket } from 'socket.io';
import { Authenticator } from '../auth/authenticator.js';
import { LOGGER } from '../dependencies/dependencies.module.js';
import { HttpSettings } from '../dependencies/settings.js';
import { mayConnect } from '../http/cors.js';
import { type Connection, ConnectionLimits } from '../limits/connection-limits.js';
import { Limits } from '../limits/limits.js';
import { Shedding } from '../load/shedding.js';
import { MatchAccess } from '../matches/matches.module.js';
import { Lease } from '../tables/lease.js';

const FOREIGN_PAGE = refuse('unauthorized', 'Pages of this origin may not connect to this server.');
const DATABASE_AWAY = refuse('unavailable', 'The database is out of reach. Try again shortly.');

/** A `pipe` is another gateway's connection on behalf of one of its own clients. */
export type SocketKind = 'client' | 'bot' | 'pipe';

export interface Access {
  /** The socket may not learn of the match's rematch. */
  readonly hidesRematch: boolean;
  readonly onlyWatches: boolean;
}

/** Decides whether a socket may connect or see a match, and which limits it is held to. */
@Injectable()
export class SocketGuard {
  private readonly connections = new WeakMap<Connection, ConnectionLimits>();
  private readonly accounts = new WeakMap<Socket, string>();

  constructor(
    private readonly settings: HttpSettings,
    private readonly lease: Lease,
    private readonly auth: Authenticator,
    private readonly access: MatchAccess,
    private readonly limits: Limits,
    private readonly shedding: Shedding,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  /** The first call starts watching the connection. */
  limitsOf(connection: Connection): ConnectionLimits {
    const limits = this.connections.get(connection) ?? new ConnectionLimits(connection, this.limits);
    this.connections.set(connection, limits);
    return limits;
  }

  /** A socket is a bot only once `checkConnection` has accepted its token. */
  kindOf(socket: Socket): SocketKind {
    const { token, peer } = socket.handshake.auth as { token?: unknown; peer?: unknown };
    if (this.lease.isPeer(peer)) return 'pipe';
    return typeof token === 'string' && isBotToken(token) ? 'bot' : 'client';
  }

  async checkConnection(socket: Socket): Promise<Refusal | undefined> {
    const { corsOrigins, publicUrl } = this.settings;
    if (!mayConnect(socket.handshake.headers, corsOrigins, publicUrl)) return FOREIGN_PAGE;
    const limits = this.limitsOf(socket.conn);
    if (this.kindOf(socket) === 'client') return (await limits.connect()) ?? this.checkToken(socket);
    const refusal = await this.checkToken(socket);
    if (refusal === undefined) limits.waive();
    // Telling a false bot token from a true one takes a look-up that no limit can stand before, so hang up.
    else setImmediate(() => socket.conn.close());
    return refusal;
  }

  /** The player whose token `checkConnection` accepted. */
  accountOf(socket: Socket): string | undefined {
    return this.accounts.get(socket);
  }

  /** Null for a socket without a token. */
  async identify(socket: Socket): Promise<Identity | Refusal | null> {
    const { token = null } = socket.handshake.auth as { token?: unknown };
    return token === null ? null : this.orUnavailable(this.auth.bySocketToken(token));
  }

  /** Whether the socket may see a match now. */
  checkAccess(matchId: string, identity: Identity | null): Promise<Access | Refusal> {
    const callerId = identity?.playerId ?? null;
    const check = async (): Promise<Access | Refusal> => {
      const match = await this.access.join(matchId, callerId);
      if (isRefusal(match)) return match;
      const onlyWatches = isWatcher(match, callerId);
      const shed = onlyWatches ? this.shedding.check('watchers') : undefined;
      if (shed !== undefined) return shed;
      const [shown] = await this.access.withoutHiddenRematches([match], callerId);
      return { hidesRematch: shown?.rematchId !== match.rematchId, onlyWatches };
    };
    return this.orUnavailable(check());
  }

  /** Logs why a look-up failed, and gives the refusal for that. */
  failed(error: unknown): Refusal {
    this.logger.error({ err: error }, 'Checking a socket failed');
    return DATABASE_AWAY;
  }

  private async checkToken(socket: Socket): Promise<Refusal | undefined> {
    const identity = await this.identify(socket);
    if (identity === null || isRefusal(identity)) return identity ?? undefined;
    if (identity.kind === 'account') this.accounts.set(socket, identity.playerId);
    return undefined;
  }

  private orUnavailable<Value>(lookUp: Promise<Value>): Promise<Value | Refusal> {
    return lookUp.catch((error: unknown) => this.failed(error));
  }
}
