import { setMaxListeners } from 'node:events';
import { playLive } from '@nertz/bots';
import { type LiveTable, NertzClient, NertzError } from '@nertz/client';
import { placeOf } from '@nertz/domain';
import type { BotPlace } from '@nertz/protocol';
import { type Job, Queues } from '@nertz/queue';
import { BotTokenStore } from '@nertz/store';
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Worker } from 'bullmq';
import { GATEWAY_URL } from '../dependencies.js';

const BOTS_AT_ONCE = 2000;
/** A table that still lacks its bot has asked for another by then. */
const STALE_AFTER_MS = 30_000;
/** The place no longer needs a bot, or a later job has taken it. */
const NOT_NEEDED = new Set(['not_seated', 'unauthorized', 'removed', 'displaced']);

/** Plays one place for each job, as an ordinary client that sees only the public view. */
@Injectable()
export class BotsProcessor implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private worker: Worker | null = null;

  constructor(
    @Inject(GATEWAY_URL) private readonly gatewayUrl: string,
    private readonly queues: Queues,
    private readonly tokens: BotTokenStore,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  onApplicationBootstrap(): void {
    this.worker = this.queues.work('bots', BOTS_AT_ONCE, (job) => this.play(job));
  }

  async onModuleDestroy(): Promise<void> {
    const closed = this.worker?.close();
    this.stopping.abort();
    await closed;
  }

  private async play({ data, timestamp }: Job<'bots'>): Promise<void> {
    const table = Date.now() - timestamp > STALE_AFTER_MS ? null : await this.join(data);
    if (table === null) return;
    const { playerId } = data;
    const player = placeOf(table.view, playerId)?.player;
    const level = player?.bot ?? table.view.rules.standIn;
    const closed = new AbortController();
    table.on('close', () => closed.abort());
    try {
      if (player === undefined || level === 'none' || table.snapshot().closure !== null) return;
      await playLive(table, { playerId, level, paceMs: player.paceMs, signal: closed.signal });
    } finally {
      table.close();
    }
  }

  private async join(place: BotPlace): Promise<LiveTable | null> {
    const { signal } = this.stopping;
    const client = new NertzClient({ url: this.gatewayUrl, token: await this.tokens.mint(place) });
    try {
      // A job never reconnects: the table asks for a new one, so that only one bot ever holds the place.
      return await client.join(place.matchId, { reconnect: false, signal });
    } catch (error) {
      if (signal.aborted || (error instanceof NertzError && NOT_NEEDED.has(error.code))) return null;
      throw error;
    }
  }
}
