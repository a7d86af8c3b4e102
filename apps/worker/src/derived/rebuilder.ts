import { FACTS_VERSION, RATINGS_VERSION } from '@nertz/analysis';
import { FORMAT_VERSION, isOver } from '@nertz/domain';
import {
  isOutage,
  MatchStore,
  RatingLedger,
  type RebuildProgress,
  RebuildStore,
  ReportStore,
  StoreModule,
} from '@nertz/store';
import { Injectable, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { DataSource } from 'typeorm';
import { FactBuilder, RATER } from './fact-builder.js';
import { ReplayBuilder } from './replay-builder.js';

export interface RebuildOptions {
  /** Start from the beginning even if an earlier rebuild was cut short. */
  readonly restart: boolean;
  readonly onResume: (progress: RebuildProgress) => void;
  readonly onProgress: (stage: 'matches' | 'ratings', done: number, total: number) => void;
  /** Hears of a match that could not be rebuilt. What was stored about it stays, and the rebuild goes on. */
  readonly onFailure: (matchId: string, error: unknown) => void;
}

const START: RebuildProgress = {
  versions: `${FORMAT_VERSION} ${FACTS_VERSION} ${RATINGS_VERSION}`,
  matches: 0,
  lastMatch: null,
  rated: 0,
};

/** Derives everything from the log again, replacing one match at a time, so that readers never meet a gap. */
@Injectable()
class Rebuilder {
  constructor(
    private readonly store: RebuildStore,
    private readonly matches: MatchStore,
    private readonly facts: FactBuilder,
    private readonly replays: ReplayBuilder,
    private readonly ratings: RatingLedger,
    private readonly reports: ReportStore,
  ) {}

  async run({ restart, onResume, onProgress, onFailure }: RebuildOptions): Promise<RebuildProgress> {
    const earlier = restart ? null : await this.store.progress();
    let progress = earlier?.versions === START.versions ? earlier : START;
    if (progress !== START) onResume(progress);
    const { matches } = await this.store.sizes();
    for await (const lastMatch of this.store.matchesAfter(progress.lastMatch)) {
      await this.rebuildMatch(lastMatch.id).catch((error: unknown) => {
        if (isOutage(error)) throw error;
        onFailure(lastMatch.id, error);
      });
      progress = { ...progress, lastMatch, matches: progress.matches + 1 };
      await this.store.note(progress);
      onProgress('matches', progress.matches, Math.max(matches, progress.matches));
    }
    // Matches that end meanwhile may be rated on rows that are still to be replaced, so this runs to the very last.
    const { rated: total } = await this.store.sizes();
    for (;;) {
      const rated = await this.ratings.rateAgainAfter(progress.rated, RATER);
      if (rated === null) break;
      progress = { ...progress, rated };
      await this.store.note(progress);
      onProgress('ratings', rated, Math.max(total, rated));
    }
    await this.store.finish();
    return progress;
  }

  private async rebuildMatch(matchId: string): Promise<void> {
    const match = await this.matches.find(matchId);
    if (match === null) return;
    await this.facts.rebuild(match);
    // Reports are costly, so they are built again only when next asked for.
    await this.reports.forget(matchId);
    if (isOver(match)) await this.replays.build(matchId);
  }
}

@Module({ providers: [Rebuilder, FactBuilder, ReplayBuilder] })
class RebuildModule {}

export async function rebuildAll(database: DataSource, options: RebuildOptions): Promise<RebuildProgress> {
  const app = await NestFactory.createApplicationContext(
    { module: RebuildModule, imports: [StoreModule.on(database)] },
    { logger: false, abortOnError: false },
  );
  try {
    return await app.get(Rebuilder).run(options);
  } finally {
    await app.close();
  }
}
