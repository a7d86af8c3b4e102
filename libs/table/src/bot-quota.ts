import type { Clock } from './clock.js';

/** What a host's tables with people at them can need, at a large club night. */
export const BOTS_FOR_ANY_HOST = 64;
/** Half of what one worker seats, so that the other half is left for hosts who ask for few. */
export const BOTS_FOR_ALL_HOSTS = 1000;
/** Beyond a burst of these, further bots are called more slowly than a worker seats them, so that no queue builds up. */
export const FURTHER_AT_ONCE = 64;
const FURTHER_EVERY_MS = 100;

/** Counts the bots that have been called to tables with people at them, so that no host can take every one. */
export class BotQuota {
  private readonly byHost = new Map<string, number>();
  private total = 0;
  private furtherSeatedAt = -Infinity;

  constructor(private readonly clock: Clock) {}

  /** Gives what returns the bot, or null if the host has to wait. */
  take(hostId: string): (() => void) | null {
    if ((this.byHost.get(hostId) ?? 0) >= BOTS_FOR_ANY_HOST && !this.takeFurther()) return null;
    this.count(hostId, 1);
    return () => this.count(hostId, -1);
  }

  private takeFurther(): boolean {
    const now = this.clock.elapsed();
    const seatedAt = Math.max(now, this.furtherSeatedAt) + FURTHER_EVERY_MS;
    if (this.total >= BOTS_FOR_ALL_HOSTS || seatedAt - now > FURTHER_AT_ONCE * FURTHER_EVERY_MS) return false;
    this.furtherSeatedAt = seatedAt;
    return true;
  }

  private count(hostId: string, change: 1 | -1): void {
    const held = (this.byHost.get(hostId) ?? 0) + change;
    if (held === 0) this.byHost.delete(hostId);
    else this.byHost.set(hostId, held);
    this.total += change;
  }
}
