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

/** Group commit: whatever any table decides while one statement is in flight goes in the next. */
export class GroupCommit {
  private waiting = new Set<Writer>();
  private flight: Promise<void> | null = null;

  constructor(private readonly dependencies: TableDependencies) {}

  request(writer: Writer): void {
    this.waiting.add(writer);
    this.flight ??= this.drain();
  }

  /** Resolves once nothing is waiting or in flight. */
  async idle(): Promise<void> {
    while (this.flight !== null) await this.flight;
  }

  private async drain(): Promise<void> {
    do {
      await new Promise<void>((resolve) => this.dependencies.clock.after(0, resolve));
      await this.commitWaiting();
    } while (this.waiting.size > 0);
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
      onCommit({ events, matches: appends.length, ms: clock.elapsed() - began });
    } catch (error) {
      onError(error);
    }
    for (const [writer, { matchId, owed }] of batch) {
      writer.finishAppend(written.has(matchId));
      if (owed.length > 0 && written.has(matchId)) onOwed(owed);
    }
  }
}
