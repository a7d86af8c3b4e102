/** How many of something each key holds now. A key that holds none takes no memory. */
export class KeyCounts {
  private readonly counts = new Map<string, number>();

  keys(): Iterable<string> {
    return this.counts.keys();
  }

  of(key: string): number {
    return this.counts.get(key) ?? 0;
  }

  /** Returns the new count. */
  add(key: string, change: 1 | -1): number {
    const count = this.of(key) + change;
    if (count === 0) this.counts.delete(key);
    else this.counts.set(key, count);
    return count;
  }
}
