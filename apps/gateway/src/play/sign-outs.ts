import { hashToken, PlayerStore } from '@nertz/store';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Socket } from 'socket.io';
import { Repeater } from '../dependencies/repeater.js';

const POLL_EVERY_MS = 750;
/** The device that replaced the token must have the new one before its own sockets reconnect. */
const GRACE_MS = 300;
/** Polls overlap by this much, for a sign-out that was slow to commit and for a socket that was slow to connect. */
const OVERLAP_MS = 15_000;

/** Closes the sockets of tokens that have been replaced, banned or erased, by whichever process. Reconnecting tells them why. */
@Injectable()
export class SignOuts implements OnModuleInit {
  private readonly sockets = new Map<string, Set<Socket>>();
  private polledAt = performance.now();

  constructor(
    private readonly players: PlayerStore,
    private readonly repeater: Repeater,
  ) {}

  onModuleInit(): void {
    this.repeater.every(POLL_EVERY_MS, () => this.poll(), 'Looking for sign-outs failed');
  }

  watch(socket: Socket, playerId: string): void {
    const own = this.sockets.get(playerId) ?? new Set();
    this.sockets.set(playerId, own.add(socket));
    socket.once('disconnect', () => {
      own.delete(socket);
      if (own.size === 0) this.sockets.delete(playerId);
    });
  }

  private async poll(): Promise<void> {
    const now = performance.now();
    // A socket that connects during the query may have a token that is newer than its answer.
    const known = Date.now();
    const players =
      this.sockets.size === 0 ? [] : await this.players.signedOut(now - this.polledAt + OVERLAP_MS, GRACE_MS);
    this.polledAt = now;
    for (const { id, tokenHash } of players) {
      for (const socket of this.sockets.get(id) ?? []) {
        const { token } = socket.handshake.auth as { token: string };
        if (socket.handshake.issued <= known && tokenHash?.equals(hashToken(token)) !== true)
          socket.conn.close();
      }
    }
  }
}
