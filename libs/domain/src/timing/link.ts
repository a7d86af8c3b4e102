import { itemAt } from '../item-at.js';

const WINDOW = 9;
const PROBE_EVERY_MS = { steady: 4000, changing: 1000 };
const MIN_MARGIN_MS = 10;
/** About 2.7 standard deviations, were the jitter normal. */
const MARGIN_DEVIATIONS = 4;

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return itemAt(sorted, (sorted.length - 1) >> 1);
}

/** The estimate of one connection's round trip. Medians keep a lone spike from slowing the whole table. */
export class Link {
  /** Null until a probe has been answered. */
  rttMs: number | null = null;
  /** The time from one probe to the next. It is short after a sample that does not fit, which may be a lasting change. */
  probeEveryMs = PROBE_EVERY_MS.steady;
  private marginMs = 0;
  private samples: number[] = [];

  /** Takes in the round trip of one probe. */
  record(sampleMs: number): void {
    this.samples = [...this.samples.slice(1 - WINDOW), sampleMs];
    const rttMs = median(this.samples);
    const deviation = median(this.samples.map((sample) => Math.abs(sample - rttMs)));
    this.rttMs = Math.round(rttMs);
    this.marginMs = Math.max(MIN_MARGIN_MS, Math.round(MARGIN_DEVIATIONS * deviation));
    this.probeEveryMs = PROBE_EVERY_MS[Math.abs(sampleMs - rttMs) > this.marginMs ? 'changing' : 'steady'];
  }

  /** How far before its arrival a command on this link may be stamped. */
  allowance(maxLagMs: number): number {
    return this.rttMs === null ? 0 : Math.min(maxLagMs, this.rttMs + this.marginMs);
  }
}
