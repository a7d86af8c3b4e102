import { setTimeout as sleep } from 'node:timers/promises';
import { isBotMatch, type Refusal, type View } from '@nertz/domain';
import { PROJECTION_NAMES } from '@nertz/projections';
import { FairQueue } from '@nertz/queue';
import { OwedWorkStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { Shedding } from './shedding.js';

/** A table's load comes some seconds after it opens. Opened any faster, too many would be in before the lag shows. */
const SPACING_MS = 50;
const SPACING_WHEN_NEARLY_FULL_MS = 200;
const SPACING_WHEN_BEHIND_MS = 500;
/** Past this wait for its turn, a request is better told to come back. */
export const LONGEST_WAIT_MS = 25_000;
/** Matches of bots alone wait long before this, so it takes people, or workers that are away, to reach it. */
export const MAX_OWED_JOBS = 2000;

/** Lets new matches in one at a time, host by host, for as long as the service keeps up. */
@Injectable()
export class Admission {
  private readonly turns = new FairQueue(1);

  constructor(
    private readonly shedding: Shedding,
    private readonly owed: OwedWorkStore,
  ) {}

  /** Resolves once the match may open, or with why it may not. */
  async admit(view: View): Promise<Refusal | undefined> {
    const { shedding } = this;
    if (!shedding.enabled) return undefined;
    // One of bots alone adds no load until the gateway gives it a turn to play.
    const inTime = isBotMatch(view) || shedding.sheds('matches') || (await this.waitForTurn(view.hostId));
    const refused =
      !inTime || shedding.sheds('matches') || (await this.owed.exceeds(MAX_OWED_JOBS, PROJECTION_NAMES));
    return refused ? shedding.refuse('matches') : undefined;
  }

  /** The pause after a match is let in. */
  get spacingMs(): number {
    if (this.shedding.sheds('exports')) return SPACING_WHEN_BEHIND_MS;
    return this.shedding.isNearlyFull ? SPACING_WHEN_NEARLY_FULL_MS : SPACING_MS;
  }

  private async waitForTurn(hostId: string): Promise<boolean> {
    const { shedding } = this;
    const deadline = AbortSignal.timeout(LONGEST_WAIT_MS);
    const release = await this.turns.take(hostId, deadline).catch(() => null);
    if (release === null) return false;
    while (shedding.isFull && !deadline.aborted) await sleep(SPACING_MS);
    const mayOpen = !shedding.isFull && !shedding.sheds('matches');
    if (mayOpen) setTimeout(release, this.spacingMs);
    else release();
    return mayOpen;
  }
}
