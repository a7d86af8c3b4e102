import { setMaxListeners } from 'node:events';
import { playLive } from '@nertz/bots';
import { type LiveTable, NertzClient, NertzError } from '@nertz/client';
import { placeOf } from '@nertz/domain';
import type { BotPlace } from '@nertz/protocol';
import { type BotQueue, FairQueue, Queues } from '@nertz/queue';
import { BotTokenStore } from '@nertz/store';
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Worker } from 'bullmq';
import type { Logger } from 'pino';
import { GATEWAY_URL, LOGGER } from '../dependencies.js';
import { BotTurns } from './bot-turns.js';

/** From each of the two queues. */
const PLAYING_AT_ONCE = 2000;
const JOINING_AT_ONCE: Record<BotQueue, number> = { bots: 200, 'bot-matches': 8 };
/** The place no longer needs a bot, or a later job has taken it. */
const NOT_NEEDED = new Set(['not_seated', 'unauthorized', 'removed', 'displaced']);

/**
 * Seats one bot for each job, as an ordinary client that sees only the public view. The job ends once the bot has joined:
 * its table notices a lost bot sooner than the queue would, and renewing a lock for each is a large cost on a database.
 */
@Injectable()
export class BotsProcessor implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private workers: Worker[] = [];

  constructor(
    @Inject(GATEWAY_URL) private readonly gatewayUrl: string,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly queues: Queues,
    private readonly tokens: BotTokenStore,
    private readonly turns: BotTurns,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  onApplicationBootstrap(): void {
    this.workers = (['bots', 'bot-matches'] as const).map((name) => {
      const places = new FairQueue(PLAYING_AT_ONCE);
      return this.queues.work(name, JOINING_AT_ONCE[name], ({ data }) => this.seat(data, places));
    });
  }

  async onModuleDestroy(): Promise<void> {
    const closed = Promise.all(this.workers.map((worker) => worker.close()));
    this.stopping.abort();
    await closed;
  }

  private async seat(place: BotPlace, places: FairQueue): Promise<void> {
    const { signal } = this.stopping;
    const release = await places.take(place.matchId);
    try {
      const client = new NertzClient({ url: this.gatewayUrl, token: await this.tokens.mint(place) });
      // A bot never reconnects: the table asks for a new one, so that only one ever holds the place.
      const table = await client.join(place.matchId, { reconnect: false, signal });
      void this.play(table, place.playerId)
        .catch((error: unknown) => this.logger.error({ err: error, matchId: place.matchId }, 'A bot failed'))
        .finally(release);
    } catch (error) {
      release();
      if (!signal.aborted && !(error instanceof NertzError && NOT_NEEDED.has(error.code))) throw error;
    }
  }

  private async play(table: LiveTable, playerId: string): Promise<void> {
    const player = placeOf(table.view, playerId)?.player;
    const level = player?.bot ?? table.view.rules.standIn;
    const closed = new AbortController();
    table.on('close', () => closed.abort());
    try {
      if (player === undefined || level === 'none' || table.snapshot().closure !== null) return;
      const { paceMs } = player;
      await this.turns.playing(table, paceMs, (inTurn) =>
        playLive(table, { playerId, level, paceMs, signal: closed.signal, inTurn }),
      );
    } finally {
      table.close();
    }
  }
}
