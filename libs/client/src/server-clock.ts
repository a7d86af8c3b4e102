/** The server's time as this client sees it: the `now` of the last message, plus the time since it came. */
export class ServerClock {
  private offsetMs = 0;

  set(now: number): void {
    this.offsetMs = now - performance.now();
  }

  now(): number {
    return Math.floor(performance.now() + this.offsetMs);
  }
}
