const Z_95 = 1.96;

export const tenths = (value: number): number => Math.round(value * 10) / 10 + 0;

/** The running mean of some draws, and how far it can be trusted. */
export class Sample {
  size = 0;
  private sum = 0;
  private squares = 0;

  add(value: number): void {
    this.size++;
    this.sum += value;
    this.squares += value * value;
  }

  get mean(): number {
    return this.sum / this.size;
  }

  /** The 95% margin of error of the mean. */
  get margin(): number {
    const variance = Math.max(0, this.squares - this.sum * this.mean) / (this.size - 1);
    return Z_95 * Math.sqrt(variance / this.size);
  }
}
