import { isRefusal, type Refusal, refuse } from '@nertz/domain';
import {
  emptySchema,
  type FollowAck,
  followSchema,
  type InboxAck,
  parseMessage,
  type PlainAck,
  type SeekAck,
} from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import type { Socket } from 'socket.io';
import { Inboxes } from '../inbox/inbox.module.js';
import { Seeks } from '../pairing/pairing.module.js';
import { Followers } from '../tournaments/tournaments.module.js';
import { SocketGuard } from './socket-guard.js';

const NO_ACCOUNT = refuse('unauthorized', "This message needs a player's token.");

/** The messages that concern no match: those of the inbox, of pairing and of tournaments. */
@Injectable()
export class SiteMessages {
  constructor(
    private readonly guard: SocketGuard,
    private readonly inboxes: Inboxes,
    private readonly seeks: Seeks,
    private readonly followers: Followers,
  ) {}

  inbox(socket: Socket, message: unknown): Promise<InboxAck> {
    return this.asPlayer(socket, message, async (playerId) => ({
      ok: true,
      items: await this.inboxes.watch(socket, playerId),
    }));
  }

  seek(socket: Socket, message: unknown): Promise<SeekAck> {
    return this.asPlayer(socket, message, (playerId) => this.seeks.seek(socket, playerId));
  }

  async unseek(socket: Socket, message: unknown): Promise<PlainAck> {
    const request = parseMessage(emptySchema, message);
    if (isRefusal(request)) return request;
    return this.seeks.unseek(socket).then(
      () => ({ ok: true }),
      (error: unknown) => this.guard.failed(error),
    );
  }

  async follow(socket: Socket, message: unknown): Promise<FollowAck> {
    const request = parseMessage(followSchema, message);
    if (isRefusal(request)) return request;
    const limits = this.guard.limitsOf(socket.conn);
    return (
      (await limits.join()) ??
      this.followers
        .follow(socket, limits.address, request.tournamentId)
        .catch((error: unknown) => this.guard.failed(error))
    );
  }

  async unfollow(socket: Socket, message: unknown): Promise<PlainAck> {
    const request = parseMessage(followSchema, message);
    if (isRefusal(request)) return request;
    this.followers.unfollow(socket, request.tournamentId);
    return { ok: true };
  }

  async closed(socket: Socket): Promise<void> {
    this.followers.unfollow(socket);
    this.inboxes.unwatch(socket);
    await this.unseek(socket, {});
  }

  /** Each of these reads the database, so it counts as a join. */
  private async asPlayer<Ack>(
    socket: Socket,
    message: unknown,
    act: (playerId: string) => Promise<Ack>,
  ): Promise<Ack | Refusal> {
    const request = parseMessage(emptySchema, message);
    const refusal = isRefusal(request) ? request : await this.guard.limitsOf(socket.conn).join();
    if (refusal !== undefined) return refusal;
    const identity = await this.guard.identify(socket);
    if (identity !== null && isRefusal(identity)) return identity;
    if (identity?.kind !== 'account' || socket.disconnected) return NO_ACCOUNT;
    return act(identity.playerId).catch((error: unknown) => this.guard.failed(error));
  }
}
