const WINDOW_MS = 3000;
/** One long stall, after a freeze or a checkpoint, is no sign of too much work. */
const FEWEST_SAMPLES = 5;
/** How fast the memory of the quickest commit fades, so that a database that has moved further off is forgiven in time. */
const FORGETS_MS_A_SAMPLE = 0.01;

/** How long moves wait because the gateway or its database is busy: the median of the worst waits in the last few seconds. */
export class Lag {
  ms = 0;
  private samples: { readonly at: number; readonly ms: number }[] = [];
  private quickestCommitMs = Infinity;
  private slowestCommitMs = 0;

  committed(ms: number): void {
    this.quickestCommitMs = Math.min(this.quickestCommitMs, ms);
    this.slowestCommitMs = Math.max(this.slowestCommitMs, ms);
  }

  /** @param loopDelayMs The event loop's longest delay since the last sample. */
  sample(at: number, loopDelayMs: number): void {
    // A slow disk or a far database makes every commit slow, and turning people away would not help.
    const ms = Math.max(loopDelayMs, this.slowestCommitMs - 2 * this.quickestCommitMs);
    this.slowestCommitMs = 0;
    this.quickestCommitMs += FORGETS_MS_A_SAMPLE;
    this.samples = [...this.samples, { at, ms }].filter(
      (sample, index, all) => sample.at > at - WINDOW_MS || index >= all.length - FEWEST_SAMPLES,
    );
    const sorted = this.samples.map((sample) => sample.ms).sort((a, b) => a - b);
    this.ms = sorted.length < FEWEST_SAMPLES ? 0 : (sorted[sorted.length >> 1] ?? 0);
  }
}
