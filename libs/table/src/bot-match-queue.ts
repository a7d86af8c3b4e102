import { playersOf } from '@nertz/domain';
import type { TableDependencies } from './dependencies.js';
import type { Table } from './table.js';

/** The bots that play alone at one gateway. As many again are kept for hosts who have no such match running. */
export const MAX_BOTS_ALONE = 600;
export const MAX_RUNNING_FOR_A_HOST = 50;
/** Joining costs a bot as much as a hundred moves, so only this many tables call for theirs at a time. */
const STARTING_AT_ONCE = 3;
/** A table whose bots have not come by then stops holding up the next. */
const STARTS_WITHIN_MS = 2000;

/** So few cannot keep a database busy, and so play at full speed. */
const A_FEW = 2;

const hostOf = (table: Table): string => table.state.view.hostId;

/** Decides which matches of bots alone play, host by host. The others wait, with their timers held and no bots. */
export class BotMatchQueue {
  private readonly waiting = new Set<Table>();
  /** With the time at which each was let in. */
  private readonly running = new Map<Table, number>();

  constructor(private readonly dependencies: TableDependencies) {}

  get waitingCount(): number {
    return this.waiting.size;
  }

  isOneOfMany(table: Table): boolean {
    return this.running.size > A_FEW && this.running.has(table);
  }

  /** Whether the table may play. If not, it is woken when it may. */
  enter(table: Table): boolean {
    if (this.running.has(table)) return true;
    if (this.waiting.has(table)) return false;
    this.waiting.add(table);
    if (this.next() !== table) return false;
    this.start(table);
    return true;
  }

  leave(table: Table): void {
    this.waiting.delete(table);
    this.running.delete(table);
  }

  /** Wakes those that there is room for by now. */
  advance(): void {
    for (let table = this.next(); table !== undefined; table = this.next()) {
      this.start(table);
      table.wake();
    }
  }

  private start(table: Table): void {
    this.waiting.delete(table);
    this.running.set(table, this.dependencies.clock.elapsed());
  }

  /** The oldest waiting match of the host who has the fewest running, if there is room for it. */
  private next(): Table | undefined {
    if (this.waiting.size === 0) return undefined;
    const counts = new Map<string, number>();
    for (const table of this.running.keys()) counts.set(hostOf(table), (counts.get(hostOf(table)) ?? 0) + 1);
    const countOf = (table: Table): number => counts.get(hostOf(table)) ?? 0;
    const first = [...this.waiting].reduce((best, table) => (countOf(table) < countOf(best) ? table : best));
    return this.hasRoom(countOf(first)) ? first : undefined;
  }

  private hasRoom(runningForHost: number): boolean {
    const { clock, rateLimits, isBehind } = this.dependencies;
    let bots = 0;
    let starting = 0;
    for (const [table, since] of this.running) {
      bots += playersOf(table.state.view).length;
      if (clock.elapsed() - since < STARTS_WITHIN_MS && table.lacksBots) starting++;
    }
    if (runningForHost === 0) return bots < 2 * MAX_BOTS_ALONE && starting < 2 * STARTING_AT_ONCE;
    if (rateLimits && runningForHost >= MAX_RUNNING_FOR_A_HOST) return false;
    return bots < MAX_BOTS_ALONE && starting < STARTING_AT_ONCE && !isBehind();
  }
}
