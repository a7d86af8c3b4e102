export type Release = () => void;

/** Shares a few slots among those who want them, in turn, so that asking for much makes nobody else wait long. */
export class FairQueue {
  /** In the order in which they are next served. */
  private readonly waiting = new Map<string, Set<(release: Release) => void>>();
  private readonly held = new Map<string, number>();
  private free: number;

  /** @param slotsEach How many one asker may hold. */
  constructor(
    slots: number,
    private readonly slotsEach = slots,
  ) {
    this.free = slots;
  }

  async run<Result>(asker: string, job: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const release = await this.take(asker, signal);
    try {
      return await job();
    } finally {
      release();
    }
  }

  /** Resolves with what gives the slot back, which is safe to call twice. Rejects if `signal` aborts first. */
  take(asker: string, signal?: AbortSignal): Promise<Release> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const line = this.waiting.get(asker) ?? new Set();
      const giveUp = (): void => {
        line.delete(grant);
        if (line.size === 0) this.waiting.delete(asker);
        reject(signal?.reason);
      };
      const grant = (release: Release): void => {
        signal?.removeEventListener('abort', giveUp);
        resolve(release);
      };
      signal?.addEventListener('abort', giveUp);
      this.waiting.set(asker, line.add(grant));
      this.serve();
    });
  }

  private serve(): void {
    // An asker who is served moves to the end, where this loop comes to them again.
    for (const [asker, line] of this.waiting) {
      if (this.free === 0) return;
      const [grant] = line;
      if (grant === undefined || (this.held.get(asker) ?? 0) >= this.slotsEach) continue;
      line.delete(grant);
      this.waiting.delete(asker);
      if (line.size > 0) this.waiting.set(asker, line);
      grant(this.hold(asker));
    }
  }

  private hold(asker: string): Release {
    let released = false;
    this.count(asker, 1);
    return () => {
      if (released) return;
      released = true;
      this.count(asker, -1);
      this.serve();
    };
  }

  private count(asker: string, change: 1 | -1): void {
    const held = (this.held.get(asker) ?? 0) + change;
    if (held === 0) this.held.delete(asker);
    else this.held.set(asker, held);
    this.free -= change;
  }
}
