import { PROJECTION_NAMES } from '@nertz/projections';
import type { OwedWorkStore } from '@nertz/store';

const LOOK_EVERY_MS = 500;

/** Holds up those who pass it while too many jobs are owed. */
export class OwedWorkGate {
  private opened = Promise.resolve();
  private nextCheckAt = 0;

  constructor(
    private readonly owed: OwedWorkStore,
    private readonly mostJobs: number,
  ) {}

  /** All share one check, and wait for it only once it has found too much. */
  pass(): Promise<void> {
    if (performance.now() >= this.nextCheckAt) {
      this.nextCheckAt = Infinity;
      void this.check().finally(() => (this.nextCheckAt = performance.now() + LOOK_EVERY_MS));
    }
    return this.opened;
  }

  private async check(): Promise<void> {
    // Without the database no move is made either, and the sweep for owed work logs the cause.
    const isBehind = (): Promise<boolean> =>
      this.owed.exceeds(this.mostJobs, PROJECTION_NAMES).catch(() => false);
    const caughtUp = async (): Promise<void> => {
      do await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
      while (await isBehind());
    };
    if (await isBehind()) await (this.opened = caughtUp());
  }
}
