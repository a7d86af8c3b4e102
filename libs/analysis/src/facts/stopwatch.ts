/** Turns the server's times into time of play, which stands still in countdowns, pauses and absences. */
export class Stopwatch {
  private banked = 0;
  private since: number | null = null;

  read(time: number): number {
    return this.banked + (this.since === null ? 0 : Math.max(0, time - this.since));
  }

  /** Runs from `time`, which may lie ahead, unless it is running already. */
  start(time: number): void {
    this.since ??= time;
  }

  stop(time: number): void {
    this.banked = this.read(time);
    this.since = null;
  }
}
