import { attendeesOf, isOver, isRunning, playersOf, type View } from '@nertz/domain';

const FIRST_WAIT_MS = 3000;
const LONGEST_WAIT_MS = 15_000;

/** The places that a worker's bot should be at. A table that nobody is at keeps none waiting. */
export function wantedBots(view: View): Set<string> {
  const wanted = isRunning(view) || (!isOver(view) && attendeesOf(view).some(({ present }) => present));
  const places = wanted ? playersOf(view) : [];
  return new Set(
    places.flatMap(({ id, bot, standIn }) => (id !== null && (bot !== null || standIn) ? [id] : [])),
  );
}

/** Asks for a bot for each place that lacks one, again and again with growing waits until it comes. */
export class BotRequests {
  private readonly pending = new Map<string, { dueAt: number; waitMs: number }>();

  constructor(private readonly request: (playerId: string) => void) {}

  get anyPending(): boolean {
    return this.pending.size > 0;
  }

  arrived(playerId: string): void {
    this.pending.delete(playerId);
  }

  lost(playerId: string, lastHeardAt: number): void {
    this.pending.set(playerId, { dueAt: lastHeardAt + FIRST_WAIT_MS, waitMs: FIRST_WAIT_MS });
  }

  requestDue(missing: readonly string[], now: number): void {
    for (const playerId of this.pending.keys())
      if (!missing.includes(playerId)) this.pending.delete(playerId);
    for (const playerId of missing) {
      const { dueAt, waitMs } = this.pending.get(playerId) ?? { dueAt: now, waitMs: FIRST_WAIT_MS };
      if (dueAt > now) continue;
      this.pending.set(playerId, { dueAt: now + waitMs, waitMs: Math.min(2 * waitMs, LONGEST_WAIT_MS) });
      this.request(playerId);
    }
  }
}
