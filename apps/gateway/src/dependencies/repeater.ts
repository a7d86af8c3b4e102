import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OnModuleDestroy } from '@nestjs/common';
import type { Logger } from 'pino';

/** It may give the wait before the next. */
type Step = () => Promise<number | void>;

/** Runs the gateway's background steps until it stops, and then waits for those that are running. */
export class Repeater implements OnModuleDestroy {
  private readonly stopping = new AbortController();
  private readonly running: Promise<void>[] = [];

  constructor(private readonly logger: Logger) {
    setMaxListeners(0, this.stopping.signal);
  }

  /**
   * Runs `step` again and again, never two at once.
   * @param failure What to log for the first of a run of failures.
   */
  every(everyMs: number, step: Step, failure: string): void {
    this.running.push(this.loop(everyMs, step, failure));
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.running);
  }

  private async loop(everyMs: number, step: Step, failure: string): Promise<void> {
    let [waitMs, failing] = [everyMs, false];
    while (await sleep(waitMs, true, { signal: this.stopping.signal }).catch(() => false)) {
      try {
        waitMs = (await step()) ?? everyMs;
        failing = false;
      } catch (error) {
        if (!failing) this.logger.error({ err: error }, failure);
        [waitMs, failing] = [everyMs, true];
      }
    }
  }
}
