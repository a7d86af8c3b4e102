const MAX_WAITING = 4096;

/** Runs one socket's messages in the order sent: those behind a join wait until it is answered. */
export class Inbox {
  private readonly waiting: (() => Promise<void> | void)[] = [];
  private busy = false;

  constructor(private readonly onError: (error: unknown) => void) {}

  get isFull(): boolean {
    return this.waiting.length >= MAX_WAITING;
  }

  run(task: () => Promise<void> | void): void {
    this.waiting.push(task);
    this.drain();
  }

  private drain(): void {
    while (!this.busy) {
      const task = this.waiting.shift();
      if (task === undefined) return;
      try {
        const pending = task();
        if (pending !== undefined) this.waitFor(pending);
      } catch (error) {
        this.onError(error);
      }
    }
  }

  private waitFor(pending: Promise<void>): void {
    this.busy = true;
    void pending.catch(this.onError).finally(() => {
      this.busy = false;
      this.drain();
    });
  }
}
