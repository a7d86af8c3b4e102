import type { MatchEvent, State } from '@nertz/domain';
import { type Append, isRoutine, type OwedFor, summaryRowOf } from '@nertz/protocol';
import type { TableDependencies } from './dependencies.js';

/** What to write for the events that led to `state`. */
export function appendOf(
  state: State,
  epoch: number,
  events: readonly MatchEvent[],
  owedFor: OwedFor,
): Append {
  const { matchId } = state.view;
  if (events.every(isRoutine)) return { matchId, epoch, events, owed: [], summaryRow: null };
  const owed = events.flatMap((event) => owedFor(matchId, event));
  return { matchId, epoch, events, owed, summaryRow: summaryRowOf(state) };
}

export interface Writer {
  /** Hands over everything decided so far; null if the writer has closed meanwhile. */
  takeAppend(): Append | null;
  /** Tells how the append that was taken went. False also stands for an unknown outcome. */
  finishAppend(written: boolean): void;
}

/** Writers who can wait leave the database this many times as long to others as their last commit took. */
const REST_FOR_EACH_MS = 5;
const LONGEST_REST_MS = 150;

/** Group commit: whatever any table decides while one statement is in flight goes in the next. */
export class GroupCommit {
  private waiting = new Set<Writer>();
  private isWanted = false;
  private flight: Promise<void> | null = null;
  private cancelRest: (() => void) | null = null;
  private lastCommitMs = 0;

  constructor(private readonly dependencies: TableDependencies) {}

  /** @param canWait It goes along with another's commit if one comes soon, so that it seldom costs one of its own. */
  request(writer: Writer, canWait: boolean): void {
    this.waiting.add(writer);
    if (!canWait) return this.want();
    const restMs = Math.min(LONGEST_REST_MS, REST_FOR_EACH_MS * this.lastCommitMs);
    this.cancelRest ??= this.dependencies.clock.after(restMs, () => this.want());
  }

  /** Resolves once nothing is in flight. */
  async idle(): Promise<void> {
    while (this.flight !== null) await this.flight;
  }

  private want(): void {
    this.isWanted = true;
    this.flight ??= this.drain();
  }

  private async drain(): Promise<void> {
    do {
      await new Promise<void>((resolve) => this.dependencies.clock.after(0, resolve));
      this.isWanted = false;
      this.cancelRest?.();
      this.cancelRest = null;
      await this.commitWaiting();
    } while (this.isWanted);
    this.flight = null;
  }

  private async commitWaiting(): Promise<void> {
    const { clock, log, onCommit, onOwed, onError } = this.dependencies;
    const batch = new Map<Writer, Append>();
    for (const writer of this.waiting) {
      const append = writer.takeAppend();
      if (append !== null) batch.set(writer, append);
    }
    this.waiting = new Set();
    if (batch.size === 0) return;
    const appends = [...batch.values()];
    const began = clock.elapsed();
    let written: ReadonlySet<string> = new Set();
    try {
      written = await log.commit(appends);
      const events = appends.reduce((sum, append) => sum + append.events.length, 0);
      this.lastCommitMs = clock.elapsed() - began;
      onCommit({ events, matches: appends.length, ms: this.lastCommitMs });
    } catch (error) {
      onError(error);
    }
    for (const [writer, { matchId, owed }] of batch) {
      writer.finishAppend(written.has(matchId));
      if (owed.length > 0 && written.has(matchId)) onOwed(owed);
    }
  }
}
