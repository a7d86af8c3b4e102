import { isRefusal, type Refusal, refuse } from '@nertz/domain';
import {
  type JoinAck,
  type JoinRequest,
  joinSchema,
  type LeaveAck,
  leaveSchema,
  parseMessage,
} from '@nertz/protocol';
import type { Client, Identity } from '@nertz/table';
import { Injectable } from '@nestjs/common';
import type { Socket } from 'socket.io';
import { hasMoved } from '../tables/peer-request.js';
import type { TableToJoin } from '../tables/remote-table.js';
import { Tables } from '../tables/tables.js';
import { LongCatchUps } from './long-catch-ups.js';
import { type Access, SocketGuard } from './socket-guard.js';
import { wireOf } from './wire.js';

const MAX_MATCHES = 32;
const PROBE_TIMEOUT_MS = 5000;

interface JoinedTable extends Access {
  readonly table: TableToJoin;
  /** The socket, as that table knows it. */
  readonly client: Client;
}

/** The matches that one socket has joined, by id. */
export type JoinedTables = Map<string, JoinedTable>;

function clientOf(socket: Socket, joined: JoinedTables): Client {
  return {
    id: socket.id,
    get connected(): boolean {
      return socket.connected;
    },
    // socket.io matches an acknowledgement to its message once, so an answer that nobody asked for goes nowhere.
    probe(now, answered): void {
      socket.timeout(PROBE_TIMEOUT_MS).emit('probe', { now }, (error: Error | null) => {
        if (error === null) answered();
      });
      wireOf(socket.conn).pingIfNearlyDue();
    },
    left(message): void {
      if (joined.delete(message.matchId)) socket.emit('left', message);
    },
  };
}

export function leaveTable(joined: JoinedTables, matchId: string, reason: 'left' | 'dropped'): void {
  const entry = joined.get(matchId);
  joined.delete(matchId);
  entry?.table.leave(entry.client, reason);
}

/** The messages `join` and `leave`. */
@Injectable()
export class Joins {
  constructor(
    private readonly tables: Tables,
    private readonly guard: SocketGuard,
    private readonly catchUps: LongCatchUps,
  ) {}

  async join(
    socket: Socket,
    joined: JoinedTables,
    message: unknown,
    acknowledge: (ack: JoinAck) => void,
  ): Promise<void> {
    const request = parseMessage(joinSchema, message);
    if (isRefusal(request)) return acknowledge(request);
    if (socket.disconnected) return;
    const { matchId } = request;
    // Asking only for the view again is cheap, and a simple client may do it after every move.
    const isCostly = !joined.has(matchId) || typeof request.afterSeq === 'number';
    const limits = this.guard.limitsOf(socket.conn);
    const refusal = isCostly ? await limits.join() : undefined;
    if (refusal !== undefined) return acknowledge(refusal);
    // Read afresh, so that a replaced token joins nothing more and a new name shows.
    const identity = await this.guard.identify(socket);
    const isFirst = !joined.has(matchId);
    const settle = (ack: JoinAck): void => {
      if (isRefusal(ack) && (isFirst || ack.code === 'unavailable')) leaveTable(joined, matchId, 'dropped');
      acknowledge(ack);
    };
    if (identity !== null && isRefusal(identity)) return settle(identity);
    const access = joined.get(matchId) ?? (await this.checkAccess(joined, matchId, identity));
    if (isRefusal(access)) return acknowledge(access);
    const join = async (asked: JoinRequest, answer: (ack: JoinAck) => void): Promise<void> => {
      const entry = joined.get(matchId) ?? (await this.reach(socket, joined, matchId, access));
      if (isRefusal(entry)) return answer(entry);
      joined.set(matchId, entry);
      // A client that has given up waiting is joined elsewhere by now, and must not be displaced by its old self.
      if (socket.disconnected) return;
      await new Promise<void>((resolve) =>
        entry.table.join(entry.client, identity, asked, (ack) =>
          resolve(answer(access.hidesRematch && ack.ok ? { ...ack, rematchId: undefined } : ack)),
        ),
      );
    };
    const joinFollowingAMove = async (asked: JoinRequest, answer: (ack: JoinAck) => void): Promise<void> => {
      let moved = false;
      await join(asked, (ack) => {
        moved = hasMoved(ack) && this.guard.kindOf(socket) !== 'pipe';
        if (moved) leaveTable(joined, matchId, 'dropped');
        else answer(ack);
      });
      if (moved) await join(asked, answer);
    };
    // Accounts are free, so an address has one turn for its players and one for its watchers, and a third is left.
    const asker = access.onlyWatches ? limits.address : `players at ${limits.address}`;
    await this.catchUps
      .through(joinFollowingAMove, socket, asker, request, settle)
      .catch((error: unknown) => settle(this.guard.failed(error)));
  }

  leave(joined: JoinedTables, message: unknown): LeaveAck {
    const request = parseMessage(leaveSchema, message);
    if (isRefusal(request)) return request;
    leaveTable(joined, request.matchId, 'left');
    return { ok: true };
  }

  private async checkAccess(
    joined: JoinedTables,
    matchId: string,
    identity: Identity | null,
  ): Promise<Access | Refusal> {
    if (joined.size >= MAX_MATCHES)
      return refuse('rate_limited', `A socket may be at ${MAX_MATCHES} matches at once.`);
    return this.guard.checkAccess(matchId, identity);
  }

  private async reach(
    socket: Socket,
    joined: JoinedTables,
    matchId: string,
    access: Access,
  ): Promise<JoinedTable | Refusal> {
    const client = clientOf(socket, joined);
    const table = await this.tables.reach(matchId, socket, client, {
      fromPeer: this.guard.kindOf(socket) === 'pipe',
      routed: socket.handshake.query.match === matchId,
    });
    return isRefusal(table) ? table : { table, client, ...access };
  }
}
