import { isRefusal, type NewMatch } from '@nertz/domain';
import { type Append, type Claimed, type OwedFor, type Owner, UnreadableLog } from '@nertz/protocol';
import { BotMatchQueue } from './bot-match-queue.js';
import { BotQuota } from './bot-quota.js';
import { appendOf, GroupCommit } from './group-commit.js';
import type { TableDependencies } from './dependencies.js';
import { LoadBackoff } from './load-backoff.js';
import { type Folded, foldPage, loadMatch } from './load-match.js';
import { Table } from './table.js';
import { Ticker } from './ticker.js';

const TICK_MS = 1000;
/** Tables tick in turns, so that a thousand of them never probe in the same instant. */
const PHASES = 10;
const FIRST_EPOCH = 1;

export const firstAppendOf = ({ state, events }: NewMatch, owedFor: OwedFor): Append =>
  appendOf(state, FIRST_EPOCH, events, owedFor);

/** The table, the gateway that has it, or null if there is no such match. */
export type Opened = Table | Owner | null;

/** All the tables of one process: it loads them, finds those that lack an owner, and lets idle ones go. */
export class TableRegistry {
  private readonly dependencies: TableDependencies;
  private readonly tables = new Map<string, Table>();
  private readonly opening = new Map<string, Promise<Opened>>();
  private readonly releasing = new Map<string, Promise<void>>();
  private readonly backoff: LoadBackoff;
  private readonly groupCommit: GroupCommit;
  private readonly botMatches: BotMatchQueue;
  private readonly botQuota: BotQuota;
  private cancelTick: (() => void) | null = null;
  private sweeping = false;
  private stopped = false;

  constructor(dependencies: TableDependencies) {
    this.dependencies = { ...dependencies, clock: new Ticker(dependencies.clock, () => this.tables.size) };
    this.groupCommit = new GroupCommit(this.dependencies);
    this.botMatches = new BotMatchQueue(dependencies);
    this.botQuota = new BotQuota(dependencies.clock);
    this.backoff = new LoadBackoff(dependencies.clock);
  }

  get loaded(): Table[] {
    return [...this.tables.values()];
  }

  /** The matches of bots alone that are waiting for their turn. */
  get waitingCount(): number {
    return this.botMatches.waitingCount;
  }

  /** The table, if this process has it now. */
  find(matchId: string): Table | undefined {
    return this.tables.get(matchId);
  }

  start(): void {
    this.tick(0);
  }

  /** Rejects while the log is out of reach, or the match is set aside. */
  async open(matchId: string): Promise<Opened> {
    return this.tables.get(matchId) ?? this.opening.get(matchId) ?? this.track(matchId, this.load(matchId));
  }

  /** Has `insert` write a new match with this process as its owner, and then runs it. Null means that it declined. */
  async create<Result>(
    { events, state }: NewMatch,
    insert: (append: Append) => Promise<Result | null>,
  ): Promise<Result | null> {
    const inserted = insert(firstAppendOf({ events, state }, this.dependencies.owedFor));
    const claimed = { epoch: FIRST_EPOCH, seq: state.view.seq, rematchId: null };
    const registered = inserted.then((result) =>
      result === null ? null : this.register(this.build(claimed, foldPage(null, events))),
    );
    await this.track(state.view.matchId, registered);
    return inserted;
  }

  /** Gives whether this process is now without the match. */
  async releaseIfDormant(matchId: string): Promise<boolean> {
    const table = this.tables.get(matchId);
    await (table?.isDormant === true ? this.release(table) : this.releasing.get(matchId));
    return !this.tables.has(matchId) && !this.opening.has(matchId);
  }

  /** Closes every table for good, and waits for the statement in flight. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.cancelTick?.();
    for (const table of this.tables.values()) table.close();
    await this.groupCommit.idle();
  }

  private track(matchId: string, opening: Promise<Opened>): Promise<Opened> {
    const tracked = opening.finally(() => this.opening.delete(matchId));
    this.opening.set(matchId, tracked);
    return tracked;
  }

  private async load(matchId: string): Promise<Opened> {
    this.refuseIfStopped();
    if (this.backoff.isSetAside(matchId)) {
      // A gateway of a newer release may be able to run it.
      const owner = await this.dependencies.log.ownerOf(matchId);
      if (owner === null) throw new Error('The match is set aside after failing');
      return owner;
    }
    const table = await this.claim(matchId);
    if (!(table instanceof Table)) return table;
    // Nobody may join before the log says that nobody is connected.
    if (!isRefusal(await table.request({ type: 'reload' }))) return this.register(table);
    this.backoff.failed(matchId);
    throw new Error('The match could not be reloaded');
  }

  private async claim(matchId: string): Promise<Opened> {
    const { log } = this.dependencies;
    const claimed = await log.claim(matchId);
    if (claimed === null || 'url' in claimed) return claimed;
    try {
      return this.build(claimed, await loadMatch(matchId, claimed.seq, this.dependencies));
    } catch (error) {
      if (error instanceof UnreadableLog) this.backoff.unreadable(matchId);
      // Holding on to it would keep it from a newer release that can read it.
      if (!this.stopped) await log.release(matchId, claimed.epoch);
      throw error;
    }
  }

  private build(claimed: Claimed, folded: Folded): Table {
    this.refuseIfStopped();
    return new Table(
      claimed,
      folded,
      this.dependencies,
      this.groupCommit,
      this.botMatches,
      this.botQuota,
      ({ matchId }, faulty) => {
        if (this.tables.delete(matchId) && faulty) this.backoff.failed(matchId);
      },
    );
  }

  private register(table: Table): Table {
    if (this.stopped) table.close();
    this.refuseIfStopped();
    if (table.isClosed) throw new Error('The match failed as it was loaded');
    this.tables.set(table.matchId, table);
    table.wake();
    return table;
  }

  private release(table: Table): Promise<void> {
    table.close();
    const released = this.dependencies.log.release(table.matchId, table.epoch);
    this.releasing.set(table.matchId, released);
    return released.finally(() => this.releasing.delete(table.matchId));
  }

  private refuseIfStopped(): void {
    if (this.stopped) throw new Error('The server is stopping');
  }

  private tick(phase: number): void {
    const { clock, onError } = this.dependencies;
    this.cancelTick = clock.after(TICK_MS / PHASES, () => this.tick((phase + 1) % PHASES));
    for (const [matchId, table] of this.tables) {
      if (matchId.charCodeAt(matchId.length - 1) % PHASES !== phase) continue;
      table.tick();
      if (table.isDormant) this.release(table).catch((error: unknown) => onError(error, matchId));
    }
    this.botMatches.advance();
    if (phase !== 0 || this.sweeping) return;
    this.sweeping = true;
    void this.sweep()
      .catch((error: unknown) => onError(error))
      .finally(() => (this.sweeping = false));
  }

  private async sweep(): Promise<void> {
    const { clock, log, onError } = this.dependencies;
    const except = [...this.tables.keys(), ...this.opening.keys(), ...this.backoff.setAside()];
    const wake = async (matchId: string): Promise<void> => {
      try {
        await this.open(matchId);
      } catch (error) {
        if (!this.stopped) onError(error, matchId);
      }
    };
    // A long log may wait for many turns, and must not hold up the next sweep.
    for (const matchId of await log.ownerless(clock.wall(), except)) void wake(matchId);
  }
}
