import type { MatchEvent } from '@nertz/domain';
import type { Append } from '@nertz/protocol';
import type { Log } from '@nertz/table';
import type { VirtualClock } from './virtual-clock.js';

/** The log's rules in memory, with commits that a test can delay or break. */
export class MemoryLog implements Log {
  readonly matches = new Map<string, { epoch: number; wakeAt: number | null; events: MatchEvent[] }>();
  /** The appends of each statement so far. */
  readonly statements: (readonly Append[])[] = [];
  latencyMs = 0;
  /** How the next commit fails: before it writes, or after. */
  fault: 'unwritten' | 'written' | null = null;

  constructor(private readonly clock: VirtualClock) {}

  async insert(append: Append) {
    this.matches.set(append.matchId, { epoch: append.epoch, wakeAt: null, events: [] });
    this.write(append);
  }

  async claim(matchId: string) {
    const match = this.matches.get(matchId);
    return match ? { epoch: ++match.epoch, seq: match.events.length, rematchId: null } : null;
  }

  async ownerOf() {
    return null;
  }

  async release() {}

  async commit(appends: readonly Append[]) {
    const { fault } = this;
    this.fault = null;
    this.statements.push(appends);
    await this.travel();
    const written = fault === 'unwritten' ? [] : appends.filter((append) => this.write(append));
    if (fault !== null) throw new Error('The connection broke');
    return new Set(written.map(({ matchId }) => matchId));
  }

  async read(matchId: string, afterSeq: number, lastSeq: number) {
    await this.travel();
    return this.matches.get(matchId).events.slice(afterSeq, lastSeq);
  }

  async ownerless(now: number, except: readonly string[]) {
    const due = [...this.matches].filter(
      ([id, { wakeAt }]) => wakeAt !== null && wakeAt <= now && !except.includes(id),
    );
    return due.map(([id]) => id);
  }

  private travel() {
    return new Promise((resolve) => this.clock.after(this.latencyMs, resolve));
  }

  private write({ matchId, epoch, events, summaryRow }: Append) {
    const match = this.matches.get(matchId);
    if (match.epoch !== epoch || match.events.length + 1 !== events[0].seq) return false;
    match.events.push(...JSON.parse(JSON.stringify(events)));
    if (summaryRow !== null) match.wakeAt = summaryRow.wakeAt;
    return true;
  }
}
