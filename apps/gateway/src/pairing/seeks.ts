import type { SeekAck } from '@nertz/protocol';
import { type SeekerRow, SeekerStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import type { Socket } from 'socket.io';
import { Lease } from '../tables/lease.js';

/** The sockets at this gateway that seek a table, and their rows in the queue that all gateways share. */
@Injectable()
export class Seeks {
  private readonly seeking = new Map<Socket, { readonly playerId: string; readonly since: number }>();
  /** The sockets that have stopped seeking, and may still have a row. */
  private readonly gone = new Set<string>();

  constructor(
    private readonly seekers: SeekerStore,
    private readonly lease: Lease,
  ) {}

  async seek(socket: Socket, playerId: string): Promise<SeekAck> {
    const since = Date.now();
    try {
      this.gone.delete(socket.id);
      const matchId = await this.seekers.add(socket.id, this.lease.gatewayId, playerId, since);
      if (matchId !== null) return { ok: true, matchId };
      this.seeking.set(socket, { playerId, since });
      return { ok: true };
    } catch (error) {
      this.seeking.delete(socket);
      this.gone.add(socket.id);
      throw error;
    }
  }

  /** If this fails, the next round tries again before it seats anybody. */
  async unseek(socket: Socket): Promise<void> {
    if (!this.seeking.delete(socket)) return;
    this.gone.add(socket.id);
    await this.removeGone([socket.id]);
  }

  /** The whole queue, or nothing if nobody seeks here. Those who have been seated from here are told. */
  async queue(): Promise<SeekerRow[]> {
    if (this.gone.size > 0) await this.removeGone([...this.gone]);
    if (this.seeking.size === 0) return [];
    const here = [...this.seeking];
    const rows = await this.seekers.waiting(this.lease.gatewayId);
    const queued = new Set(rows.map(({ socket }) => socket));
    const seated = here.filter(([socket]) => !queued.has(socket.id));
    if (seated.length === 0) return rows;
    const earliest = Math.min(...seated.map(([, { since }]) => since));
    const tables = await this.seekers.lastSeated(
      seated.map(([, { playerId }]) => playerId),
      earliest,
    );
    for (const [socket, seek] of seated.filter((entry) => this.seeking.get(entry[0]) === entry[1])) {
      this.seeking.delete(socket);
      const table = tables.get(seek.playerId);
      // A row can also be lost with a database that failed over. Its client reconnects, and seeks again.
      if (table === undefined) socket.conn.close();
      else socket.emit('paired', { matchId: table.matchId });
    }
    return rows;
  }

  private async removeGone(sockets: readonly string[]): Promise<void> {
    await this.seekers.remove(sockets, Date.now());
    for (const socket of sockets) this.gone.delete(socket);
  }
}
