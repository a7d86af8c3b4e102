/** The server's time as this client sees it: the `now` of the last message, plus the time since it came. */
export class ServerClock {
  private offsetMs = 0;
  private startedAt = -Infinity;

  set(now: number): void {
    this.offsetMs = now - performance.now();
  }

  /**
   * A slow message sets the time back, but never to before a start that it has reached: the hand's first move
   * would be stamped inside the countdown, and refused.
   */
  now(startsAt: number | null): number {
    const now = Math.floor(performance.now() + this.offsetMs);
    if (startsAt !== null && now >= startsAt) this.startedAt = startsAt;
    return Math.max(now, this.startedAt);
  }
}
