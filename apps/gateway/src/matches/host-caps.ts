import type { SeatPlan } from '@nertz/domain';
import { FairQueue } from '@nertz/queue';
import { MatchStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { Refused } from '../http/refused.js';
import { Limits } from '../limits/limits.js';
import { CAP_RETRY_MS, CAPS, limited } from '../limits/rates-and-caps.js';
import { LONGEST_WAIT_MS } from '../load/admission.js';
import { Shedding } from '../load/shedding.js';

const ADVICE = 'End one with POST /v1/matches/:id/end.';

/** Caps the unfinished matches of each host. The database has the count, so it is the same at every gateway. */
@Injectable()
export class HostCaps {
  private readonly hosts = new FairQueue(Infinity, 1);

  constructor(
    private readonly matches: MatchStore,
    private readonly limits: Limits,
    private readonly shedding: Shedding,
  ) {}

  /** Runs `create` if the host has room. A host's requests take turns, so that a burst cannot outrun the count. */
  async admit<Match>(
    hostId: string,
    seats: readonly SeatPlan[],
    create: () => Promise<Match>,
  ): Promise<Match> {
    if (!this.limits.enforced) return create();
    const release = await this.hosts.take(hostId, AbortSignal.timeout(LONGEST_WAIT_MS)).catch(() => {
      throw new Refused(this.shedding.refuse('matches'));
    });
    return this.requireRoom(hostId, seats).then(create).finally(release);
  }

  private async requireRoom(hostId: string, seats: readonly SeatPlan[]): Promise<void> {
    const { all, botsAlone } = await this.matches.countUnfinished(hostId);
    if (all >= CAPS.live_matches) this.refuse('live_matches', 'unfinished matches');
    const onlyBots = seats.every(({ places }) => places.every(({ kind }) => kind === 'bot'));
    if (onlyBots && botsAlone >= CAPS.bot_matches)
      this.refuse('bot_matches', 'matches of bots alone at once');
  }

  private refuse(cap: keyof typeof CAPS, what: string): never {
    this.limits.met(cap);
    throw new Refused(limited(`One player may host ${CAPS[cap]} ${what}. ${ADVICE}`, CAP_RETRY_MS));
  }
}
