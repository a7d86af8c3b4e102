import { isBotMatch, type View } from '@nertz/domain';
import { PROJECTION_NAMES } from '@nertz/projections';
import { FairQueue } from '@nertz/queue';
import { OwedWorkStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';

/** Few enough that they never queue up at a gateway. When it slows down, so do they. */
const COMMANDS_AT_ONCE = 16;
/** A command to a gateway that has frozen gives up its slot after this long. */
const LONGEST_TURN_MS = 250;
/** No person keeps up a faster pace. */
const HUMAN_PACE_MS = 400;
/** What a host's tables can need at a person's pace, at a large club night. */
const FREE_BOTS_FOR_A_HOST = 64;

const MAX_OWED_JOBS = 100;
const LOOK_AT_OWED_EVERY_MS = 500;

type Act = () => Promise<void>;

/**
 * Lets bots that play people, at a person's pace, act at once. All others share a few slots, host by host, and those that
 * play alone also wait while the work that finished hands call for is behind.
 */
@Injectable()
export class BotTurns {
  private readonly commands = new FairQueue(COMMANDS_AT_ONCE);
  private readonly botsOfHost = new Map<string, number>();
  private owedCheck = Promise.resolve();
  private nextCheckAt = 0;

  constructor(private readonly owed: OwedWorkStore) {}

  /** Runs one bot, giving it what each of its actions has to go through. */
  async playing(
    table: { readonly view: View },
    paceMs: number | null,
    play: (inTurn: (act: Act) => Promise<void>) => Promise<void>,
  ): Promise<void> {
    const { hostId } = table.view;
    const counted = isBotMatch(table.view) ? 0 : 1;
    const isFast = paceMs !== null && paceMs < HUMAN_PACE_MS;
    const isOneTooMany = (this.botsOfHost.get(hostId) ?? 0) >= FREE_BOTS_FOR_A_HOST;
    this.count(hostId, counted);
    try {
      await play(async (act) => {
        if (isBotMatch(table.view)) await this.owedWorkKeepsUp();
        else if (!isFast && !isOneTooMany) return act();
        const release = await this.commands.take(hostId);
        const timer = setTimeout(release, LONGEST_TURN_MS);
        await act().finally(() => {
          clearTimeout(timer);
          release();
        });
      });
    } finally {
      this.count(hostId, -counted);
    }
  }

  private count(hostId: string, change: number): void {
    const bots = (this.botsOfHost.get(hostId) ?? 0) + change;
    if (bots === 0) this.botsOfHost.delete(hostId);
    else this.botsOfHost.set(hostId, bots);
  }

  /** All bots share one check, and wait for it only once it has found too much. */
  private owedWorkKeepsUp(): Promise<void> {
    if (performance.now() >= this.nextCheckAt) {
      this.nextCheckAt = Infinity;
      void this.checkOwed().finally(() => (this.nextCheckAt = performance.now() + LOOK_AT_OWED_EVERY_MS));
    }
    return this.owedCheck;
  }

  private async checkOwed(): Promise<void> {
    // Without the database no move is made either, and the sweep for owed work logs the cause.
    const isBehind = (): Promise<boolean> =>
      this.owed.exceeds(MAX_OWED_JOBS, PROJECTION_NAMES).catch(() => false);
    const caughtUp = async (): Promise<void> => {
      do await new Promise((resolve) => setTimeout(resolve, LOOK_AT_OWED_EVERY_MS));
      while (await isBehind());
    };
    if (await isBehind()) await (this.owedCheck = caughtUp());
  }
}
