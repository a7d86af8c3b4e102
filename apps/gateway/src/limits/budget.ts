/** An amount that has to last a while. It reads the clock only on running out, so a move pays for one addition. */
export class Budget {
  private spent = 0;
  private since: number;

  constructor(
    private readonly most: number,
    private readonly lastsMs: number,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.since = now();
  }

  /** Returns 0, or how long it is until there will be more. */
  spend(amount: number): number {
    this.spent += amount;
    if (this.spent <= this.most) return 0;
    const now = this.now();
    const waitMs = this.since + this.lastsMs - now;
    if (waitMs > 0) return waitMs;
    this.spent = amount;
    this.since = now;
    return 0;
  }
}
