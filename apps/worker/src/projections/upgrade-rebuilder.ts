import { setTimeout as sleep } from 'node:timers/promises';
import { Rebuild } from '@nertz/projections';
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Logger } from 'pino';
import { DataSource } from 'typeorm';
import { LOGGER } from '../dependencies.js';

const RETRY_MS = 5000;

/** After an upgrade, builds the rows of another version again. One worker does it, and the others stand by. */
@Injectable()
export class UpgradeRebuilder implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private running: Promise<void> | null = null;

  constructor(
    private readonly database: DataSource,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.running = this.rebuildUntilDone();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async rebuildUntilDone(): Promise<void> {
    const { signal } = this.stopping;
    do {
      try {
        const rebuild = await Rebuild.ofOutdated(this.database);
        if (rebuild === null) return;
        if (await rebuild.lock()) return await this.run(rebuild);
      } catch (error) {
        if (!signal.aborted) this.logger.error({ err: error }, 'A rebuild was cut short, and will go on');
      }
    } while (await sleep(RETRY_MS, true, { signal }).catch(() => false));
  }

  private async run(rebuild: Rebuild): Promise<void> {
    const projections = rebuild.projections.map(({ name }) => name);
    const { matches } = await rebuild.run({
      onProgress: (stage, done, total) => {
        this.stopping.signal.throwIfAborted();
        if (stage === 'matches' && done === 1)
          this.logger.info({ projections, matches: total }, 'Rebuilding');
      },
      onFailure: (matchId, error) =>
        this.logger.error({ err: error, matchId }, 'A match could not be rebuilt'),
    });
    if (matches > 0) this.logger.info({ projections, matches }, 'Rebuilt');
  }
}
