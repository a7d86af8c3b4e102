import { refuse } from '@nertz/domain';
import type { FollowAck } from '@nertz/protocol';
import { TournamentStore } from '@nertz/store';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Socket } from 'socket.io';
import { Repeater } from '../dependencies/repeater.js';
import { Refused } from '../http/refused.js';
import { ReadBudget } from '../load/read-budget.js';
import { TournamentReader } from './tournament-reader.js';

const POLL_EVERY_MS = 500;
const MOST_FOLLOWED = 8;

/** The sockets at this gateway that follow tournaments. Changes that come within one poll are sent as one. */
@Injectable()
export class Followers implements OnModuleInit {
  /** For each socket, the `seq` that it has of each tournament. */
  private readonly followed = new Map<Socket, Map<string, number>>();

  constructor(
    private readonly tournaments: TournamentStore,
    private readonly reader: TournamentReader,
    private readonly budget: ReadBudget,
    private readonly repeater: Repeater,
  ) {}

  onModuleInit(): void {
    this.repeater.every(POLL_EVERY_MS, () => this.poll(), 'Following tournaments failed');
  }

  async follow(socket: Socket, asker: string, id: string): Promise<FollowAck> {
    const seqs = this.followed.get(socket) ?? new Map<string, number>();
    if (!seqs.has(id) && seqs.size >= MOST_FOLLOWED)
      return refuse('rate_limited', `A socket may follow ${MOST_FOLLOWED} tournaments at once.`);
    try {
      const message = await this.budget.inTurn(asker, () => this.reader.withStandings(id));
      this.followed.set(socket, seqs.set(id, message.tournament.seq));
      return { ok: true, ...message };
    } catch (error) {
      if (error instanceof Refused) return error.refusal;
      throw error;
    }
  }

  /** Without an id, all of them. */
  unfollow(socket: Socket, id?: string): void {
    if (id === undefined) this.followed.delete(socket);
    else this.followed.get(socket)?.delete(id);
  }

  private behind(id: string, seq: number): Socket[] {
    return [...this.followed].flatMap(([socket, seqs]) => ((seqs.get(id) ?? Infinity) < seq ? [socket] : []));
  }

  private async poll(): Promise<void> {
    const oldest = new Map<string, number>();
    for (const seqs of this.followed.values())
      for (const [id, seq] of seqs) oldest.set(id, Math.min(seq, oldest.get(id) ?? seq));
    if (oldest.size === 0) return;
    for (const { id, seq } of await this.tournaments.seqsOf([...oldest.keys()])) {
      if (seq === oldest.get(id)) continue;
      const message = await this.reader.withStandings(id);
      const sockets = this.behind(id, message.tournament.seq);
      for (const socket of sockets) this.followed.get(socket)?.set(id, message.tournament.seq);
      // One broadcast, so that a large message is encoded once.
      sockets[0]?.nsp.to(sockets.map((socket) => socket.id)).emit('tournament', message);
    }
  }
}
