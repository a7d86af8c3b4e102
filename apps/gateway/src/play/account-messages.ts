import { isRefusal, type Refusal, refuse } from '@nertz/domain';
import { emptySchema, type InboxAck, parseMessage, type PlainAck, type SeekAck } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import type { Socket } from 'socket.io';
import { Inboxes } from '../inbox/inbox.module.js';
import { Seeks } from '../pairing/pairing.module.js';
import { SocketGuard } from './socket-guard.js';

const NO_ACCOUNT = refuse('unauthorized', "This message needs a player's token.");

/** The messages that concern a player and no match: `inbox`, `seek` and `unseek`. */
@Injectable()
export class AccountMessages {
  constructor(
    private readonly guard: SocketGuard,
    private readonly inboxes: Inboxes,
    private readonly seeks: Seeks,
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

  async closed(socket: Socket): Promise<void> {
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
