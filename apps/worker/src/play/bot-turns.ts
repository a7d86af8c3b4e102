import { isBotMatch, type View } from '@nertz/domain';
import { FairQueue } from '@nertz/queue';
import { OwedWorkStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { OwedWorkGate } from './owed-work-gate.js';

/** Few enough that they never queue up at a gateway. When it slows down, so do they. */
const COMMANDS_AT_ONCE = 16;
/** A command to a gateway that has frozen gives up its slot after this long. */
const LONGEST_TURN_MS = 250;
/** No person keeps up a faster pace. */
const HUMAN_PACE_MS = 400;
/** What a host's tables can need at a person's pace, at a large club night. */
const FREE_BOTS_FOR_A_HOST = 64;

const MAX_OWED_JOBS = { alone: 100, withPeople: 1000 };

type Act = () => Promise<void>;

/**
 * Lets bots that play people, at a person's pace, act at once. All others share a few slots, host by host, and also
 * wait while the work that finished hands call for is behind.
 */
@Injectable()
export class BotTurns {
  private readonly commands = new FairQueue(COMMANDS_AT_ONCE);
  private readonly botsOfHost = new Map<string, number>();
  private readonly alone: OwedWorkGate;
  private readonly withPeople: OwedWorkGate;

  constructor(owed: OwedWorkStore) {
    this.alone = new OwedWorkGate(owed, MAX_OWED_JOBS.alone);
    this.withPeople = new OwedWorkGate(owed, MAX_OWED_JOBS.withPeople);
  }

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
        if (isBotMatch(table.view)) await this.alone.pass();
        else if (isFast || isOneTooMany) await this.withPeople.pass();
        else return act();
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
}
