import type { RaceTiming } from '../events.js';

export interface Queued<Item> {
  readonly stamp: number;
  readonly item: Item;
}

/** When the player acted, on the timeline that they were seeing, as far as their link lets us believe. */
export function stampOf({ claimedAt, rttMs, allowanceMs }: RaceTiming, receivedAt: number): number {
  const claimed = claimedAt ?? receivedAt - (rttMs ?? 0);
  return Math.min(receivedAt, Math.max(claimed, receivedAt - allowanceMs));
}

/** Holds inputs in stamp order. Equal stamps keep their order of arrival. */
export class Sequencer<Item> {
  private readonly queue: Queued<Item>[] = [];
  private readonly lastStamps = new Map<string, number>();

  /** @param lastRun The stamp of the latest input that has run; nothing is queued before it. */
  constructor(public lastRun: number) {}

  get size(): number {
    return this.queue.length;
  }

  /** The stamp at the head of the queue; Infinity if it is empty. */
  get nextStamp(): number {
    return this.queue[0]?.stamp ?? Infinity;
  }

  get nextItem(): Item | undefined {
    return this.queue[0]?.item;
  }

  /** Queues an item, never ahead of one that has run or of an earlier one from the same player. */
  add(item: Item, wanted: number, playerId?: string): void {
    const previous = playerId === undefined ? undefined : this.lastStamps.get(playerId);
    const stamp = Math.max(wanted, this.lastRun, previous ?? wanted);
    if (playerId !== undefined) this.lastStamps.set(playerId, stamp);
    if (stamp >= (this.queue.at(-1)?.stamp ?? stamp)) this.queue.push({ stamp, item });
    else
      this.queue.splice(this.queue.findLastIndex((queued) => queued.stamp <= stamp) + 1, 0, { stamp, item });
  }

  take(): Queued<Item> | undefined {
    const head = this.queue.shift();
    if (head !== undefined) this.lastRun = head.stamp;
    return head;
  }
}
