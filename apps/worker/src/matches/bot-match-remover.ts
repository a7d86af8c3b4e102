import { setTimeout as sleep } from 'node:timers/promises';
import { PROJECTIONS } from '@nertz/projections';
import { removeBotMatches } from '@nertz/store';
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Logger } from 'pino';
import { DataSource } from 'typeorm';
import { KEEP_BOT_MATCH_DAYS, LOGGER } from '../dependencies.js';

const EVERY_MS = 10_000;

/** Removes old matches of house bots alone, if the operator has asked for that. */
@Injectable()
export class BotMatchRemover implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private running: Promise<void> | null = null;

  constructor(
    private readonly database: DataSource,
    @Inject(KEEP_BOT_MATCH_DAYS) private readonly keepDays: number | null,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    if (this.keepDays !== null) this.running = this.removeUntilStopped(this.keepDays);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async removeUntilStopped(keepDays: number): Promise<void> {
    const { signal } = this.stopping;
    do {
      try {
        const matches = await removeBotMatches(this.database, PROJECTIONS, keepDays, { signal });
        if (matches > 0) this.logger.info({ matches, keepDays }, 'Removed old matches of bots');
      } catch (error) {
        if (!signal.aborted) this.logger.error({ err: error }, 'Removing old matches of bots failed');
      }
    } while (await sleep(EVERY_MS, true, { signal }).catch(() => false));
  }
}
