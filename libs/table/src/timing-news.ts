import type { Timing } from '@nertz/protocol';

/** A link that wobbles by less than this is not worth a message to everyone. */
const NOTICEABLE_MS = 5;

const differs = (one: number | null, other: number | null): boolean =>
  one === null || other === null ? one !== other : Math.abs(one - other) >= NOTICEABLE_MS;

function isNews({ delayMs, players }: Timing, before: Timing): boolean {
  if (differs(delayMs, before.delayMs) || players.length !== before.players.length) return true;
  return players.some(({ playerId, rttMs }, index) => {
    const was = before.players[index];
    return was?.playerId !== playerId || differs(rttMs, was.rttMs);
  });
}

/** Decides when a table's timing is worth telling. It waits one tick for events, with which it can share a write. */
export class TimingNews {
  private announced: Timing = { delayMs: 0, players: [] };
  isWaiting = false;

  /** Call it at each tick. Gives whether the timing has waited long enough. */
  isOverdue(timing: Timing): boolean {
    const wasWaiting = this.isWaiting;
    this.isWaiting = isNews(timing, this.announced);
    return this.isWaiting && (wasWaiting || timing.players.length !== this.announced.players.length);
  }

  told(timing: Timing): void {
    this.announced = timing;
    this.isWaiting = false;
  }
}
