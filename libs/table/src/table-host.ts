import { isRefusal, type NewMatch, placeOf } from '@nertz/domain';
import { type Append, type Claimed, type Owner, UnreadableLog } from '@nertz/protocol';
import { appendOf } from './append.js';
import { Committer } from './committer.js';
import type { Surroundings } from './ports.js';
import { Setbacks } from './setbacks.js';
import { Table } from './table.js';

const CHORES_EVERY_MS = 1000;
/** Tables take turns at their chores, so that a thousand of them never probe in the same instant. */
const SHIFTS = 10;
const FIRST_EPOCH = 1;

/** The table, the gateway that has it, or null if there is no such match. */
export type Opened = Table | Owner | null;

/** All the tables of one process: it loads them, finds those that lack an owner, and lets idle ones go. */
export class TableHost {
  private readonly tables = new Map<string, Table>();
  private readonly opening = new Map<string, Promise<Opened>>();
  private readonly setbacks: Setbacks;
  private readonly committer: Committer;
  private cancelChores: (() => void) | null = null;
  private sweeping = false;
  private stopped = false;

  constructor(private readonly surroundings: Surroundings) {
    this.committer = new Committer(surroundings);
    this.setbacks = new Setbacks(surroundings.clock);
  }

  get loaded(): Table[] {
    return [...this.tables.values()];
  }

  /** The table, if this process has it now. */
  find(matchId: string): Table | undefined {
    return this.tables.get(matchId);
  }

  start(): void {
    this.doChores(0);
  }

  /** Rejects while the log is out of reach, or the match is set aside. */
  async open(matchId: string): Promise<Opened> {
    return this.tables.get(matchId) ?? this.opening.get(matchId) ?? this.track(matchId, this.load(matchId));
  }

  /** Has `insert` write a new match with this process as its owner, and then runs it. */
  async create<Result>(
    { events, state }: NewMatch,
    insert: (append: Append) => Promise<Result>,
  ): Promise<Result> {
    const inserted = insert(appendOf(state, FIRST_EPOCH, events));
    const hosted = inserted.then(() =>
      this.host(this.build({ epoch: FIRST_EPOCH, events, rematchId: null })),
    );
    await this.track(state.view.matchId, hosted);
    return inserted;
  }

  rename(playerId: string, name: string): void {
    for (const table of this.tables.values()) {
      if (placeOf(table.state.view, playerId) !== null)
        void table.request({ type: 'rename', playerId, name });
    }
  }

  /** Closes every table for good, and waits for the statement in flight. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.cancelChores?.();
    for (const table of this.tables.values()) table.close();
    await this.committer.idle();
  }

  private track(matchId: string, opening: Promise<Opened>): Promise<Opened> {
    const tracked = opening.finally(() => this.opening.delete(matchId));
    this.opening.set(matchId, tracked);
    return tracked;
  }

  private async load(matchId: string): Promise<Opened> {
    this.refuseIfStopped();
    if (this.setbacks.isSetAside(matchId)) {
      // A gateway of a newer release may be able to run it.
      const owner = await this.surroundings.log.ownerOf(matchId);
      if (owner === null) throw new Error('The match is set aside after failing');
      return owner;
    }
    const table = await this.claim(matchId);
    if (!(table instanceof Table)) return table;
    // Nobody may join before the log says that nobody is connected.
    if (!isRefusal(await table.request({ type: 'reload' }))) return this.host(table);
    this.setbacks.note(matchId);
    throw new Error('The match could not be reloaded');
  }

  private async claim(matchId: string): Promise<Opened> {
    const { log } = this.surroundings;
    let claimed: Claimed | Owner | null = null;
    try {
      claimed = await log.claim(matchId);
      return claimed !== null && 'events' in claimed ? this.build(claimed) : claimed;
    } catch (error) {
      if (error instanceof UnreadableLog) this.setbacks.noteUnreadable(matchId);
      if (claimed !== null && 'events' in claimed && !this.stopped) await log.release(matchId, claimed.epoch);
      throw error;
    }
  }

  private build(claimed: Claimed): Table {
    this.refuseIfStopped();
    try {
      return new Table(claimed, this.surroundings, this.committer, ({ matchId }, faulty) => {
        if (this.tables.delete(matchId) && faulty) this.setbacks.note(matchId);
      });
    } catch (cause) {
      throw new UnreadableLog(cause);
    }
  }

  private host(table: Table): Table {
    if (this.stopped) table.close();
    this.refuseIfStopped();
    if (table.isClosed) throw new Error('The match failed as it was loaded');
    this.tables.set(table.matchId, table);
    table.wake();
    return table;
  }

  private refuseIfStopped(): void {
    if (this.stopped) throw new Error('The server is stopping');
  }

  private doChores(shift: number): void {
    const { clock, log, outlet } = this.surroundings;
    this.cancelChores = clock.after(CHORES_EVERY_MS / SHIFTS, () => this.doChores((shift + 1) % SHIFTS));
    for (const [matchId, table] of this.tables) {
      if (matchId.charCodeAt(matchId.length - 1) % SHIFTS !== shift) continue;
      table.keepHouse();
      if (!table.isDormant) continue;
      table.close();
      log.release(matchId, table.epoch).catch((error: unknown) => outlet.trouble(error, matchId));
    }
    if (shift !== 0 || this.sweeping) return;
    this.sweeping = true;
    void this.sweep()
      .catch((error: unknown) => outlet.trouble(error))
      .finally(() => (this.sweeping = false));
  }

  private async sweep(): Promise<void> {
    const { clock, log, outlet } = this.surroundings;
    const except = [...this.tables.keys(), ...this.opening.keys(), ...this.setbacks.setAside()];
    const wake = async (matchId: string): Promise<void> => {
      try {
        await this.open(matchId);
      } catch (error) {
        if (!this.stopped) outlet.trouble(error, matchId);
      }
    };
    await Promise.all((await log.unattended(clock.wall(), except)).map(wake));
  }
}
