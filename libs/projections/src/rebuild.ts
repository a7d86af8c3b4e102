import { WHOLE_MATCH } from '@nertz/protocol';
import { isOutage, OwedWorkStore, RatingWriter, type RebuildProgress, RebuildStore } from '@nertz/store';
import type { DataSource } from 'typeorm';
import { build, sourceOf } from './build.js';
import { PROJECTIONS, versionsOf } from './list.js';
import type { Projection } from './projection.js';
import { RATER, results } from './results.js';

export interface RebuildOptions {
  /** Start from the beginning even if an earlier rebuild was cut short. */
  readonly restart?: boolean;
  readonly onResume?: (progress: RebuildProgress) => void;
  /** Called once each step is saved. To stop the rebuild, throw. */
  readonly onProgress?: (stage: 'matches' | 'ratings', done: number, total: number) => void;
  /** Hears of a match that could not be rebuilt. Its rows stay, the work is owed, and the rebuild goes on. */
  readonly onFailure: (matchId: string, error: unknown) => void;
}

/** Builds projections from the log again, replacing one match at a time, so that readers never meet a gap. */
export class Rebuild {
  private readonly store: RebuildStore;
  private readonly start: RebuildProgress;

  constructor(
    private readonly database: DataSource,
    readonly projections: readonly Projection[] = PROJECTIONS,
  ) {
    this.store = new RebuildStore(database);
    this.start = { versions: versionsOf(projections), matches: 0, lastMatch: null, rated: 0 };
  }

  /** The rebuild of the projections whose rows are not all in this release's version; null if there are none. */
  static async ofOutdated(database: DataSource): Promise<Rebuild | null> {
    const store = new RebuildStore(database);
    const built = await store.builtVersions();
    const outdated = PROJECTIONS.filter(({ name, version }) => built.get(name) !== version);
    if (outdated.length === 0) return null;
    // From here on their rows are of two versions, which a return to the other release must see too.
    await store.forgetVersions(outdated.map(({ name }) => name));
    return new Rebuild(database, outdated);
  }

  /** False while another process is at it, or another release's gateway could still end matches behind its back. */
  async lock(): Promise<boolean> {
    return !(await this.store.hasGatewayOtherThan(versionsOf(PROJECTIONS))) && this.store.lock(this.start);
  }

  async run({ restart, onResume, onProgress, onFailure }: RebuildOptions): Promise<RebuildProgress> {
    const earlier = restart ? null : await this.store.progress(this.start.versions);
    if (earlier !== null) onResume?.(earlier);
    let progress = earlier ?? this.start;
    const { matches } = await this.store.sizes();
    for await (const lastMatch of this.store.matchesAfter(progress.lastMatch)) {
      const failures = await this.rebuildMatch(lastMatch.id);
      if (failures.length > 0) onFailure(lastMatch.id, failures[0]);
      progress = { ...progress, lastMatch, matches: progress.matches + 1 };
      await this.store.save(progress);
      onProgress?.('matches', progress.matches, Math.max(matches, progress.matches));
    }
    if (this.projections.includes(results)) progress = await this.rateAgain(progress, onProgress);
    await this.store.finish(this.start.versions, this.projections);
    return progress;
  }

  private async rebuildMatch(matchId: string): Promise<unknown[]> {
    const failures: unknown[] = [];
    const source = await sourceOf(this.database, matchId, WHOLE_MATCH);
    if (source === null) return failures;
    for (const projection of this.projections) {
      try {
        await build(projection, source);
      } catch (error) {
        if (isOutage(error)) throw error;
        failures.push(error);
        await new OwedWorkStore(this.database).oweWhole(projection.name, matchId);
      }
    }
    // An old match of bots may have been removed meanwhile.
    const isGone = failures.length > 0 && (await sourceOf(this.database, matchId, WHOLE_MATCH)) === null;
    return isGone ? [] : failures;
  }

  /** A rating rests on the ones before it. Matches that end meanwhile may rest on old ones, so this runs to the very last. */
  private async rateAgain(
    from: RebuildProgress,
    onProgress: RebuildOptions['onProgress'],
  ): Promise<RebuildProgress> {
    const ratings = new RatingWriter(this.database);
    const { rated: total } = await this.store.sizes();
    for (let progress = from; ;) {
      const rated = await ratings.rateAgainAfter(progress.rated, RATER);
      if (rated === null) return progress;
      progress = { ...progress, rated };
      await this.store.save(progress);
      onProgress?.('ratings', rated, Math.max(total, rated));
    }
  }
}
