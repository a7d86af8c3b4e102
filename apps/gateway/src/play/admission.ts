import { isRefusal, type Refusal, refuse } from '@nertz/domain';
import { isBotToken } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import type { Socket } from 'socket.io';
import { GatewayOptions } from '../gateway-options.js';
import { Hosting } from '../hosting/hosting.js';
import { mayConnect } from '../http/origins.js';
import { Limits } from '../limits/limits.js';
import { type Connection, Wire } from '../limits/wire.js';
import { Identities } from './identities.js';

const FOREIGN_PAGE = refuse('unauthorized', 'Pages of this origin may not connect to this server.');

export type SocketKind = 'client' | 'bot' | 'pipe';

/** Decides whether a socket may connect, and which limits it is held to. */
@Injectable()
export class Admission {
  private readonly wires = new WeakMap<Connection, Wire>();

  constructor(
    private readonly options: GatewayOptions,
    private readonly hosting: Hosting,
    private readonly identities: Identities,
    private readonly limits: Limits,
  ) {}

  /** The first call starts watching the connection. */
  wireOf(connection: Connection): Wire {
    const wire = this.wires.get(connection) ?? new Wire(connection, this.limits);
    this.wires.set(connection, wire);
    return wire;
  }

  /** A socket is a bot only once `check` has accepted its token. */
  kindOf(socket: Socket): SocketKind {
    const { token, peer } = socket.handshake.auth as { token?: unknown; peer?: unknown };
    if (this.hosting.isPeer(peer)) return 'pipe';
    return typeof token === 'string' && isBotToken(token) ? 'bot' : 'client';
  }

  async check(socket: Socket): Promise<Refusal | undefined> {
    const { corsOrigins, publicUrl } = this.options;
    if (!mayConnect(socket.handshake.headers, corsOrigins, publicUrl)) return FOREIGN_PAGE;
    const wire = this.wireOf(socket.conn);
    if (this.kindOf(socket) === 'client') return (await wire.connect()) ?? this.checkToken(socket);
    const refusal = await this.checkToken(socket);
    if (refusal === undefined) wire.waive();
    // Telling a false bot token from a true one takes a look-up that no limit can stand before, so hang up.
    else setImmediate(() => socket.conn.close());
    return refusal;
  }

  private async checkToken(socket: Socket): Promise<Refusal | undefined> {
    const { token = null } = socket.handshake.auth as { token?: unknown };
    const identity = token === null ? null : await this.identities.of(token);
    return identity !== null && isRefusal(identity) ? identity : undefined;
  }
}
