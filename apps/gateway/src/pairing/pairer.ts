import { LEVEL_RATINGS, NEWCOMER } from '@nertz/analysis';
import { NO_HOST, type SeatPlan } from '@nertz/domain';
import { type Group, groupSeekers, LONGEST_SEEK_MS, TABLE_SIZE } from '@nertz/pairing';
import { SeekerStore } from '@nertz/store';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../dependencies/dependencies.module.js';
import { Repeater } from '../dependencies/repeater.js';
import { Refused } from '../http/refused.js';
import { MatchOpener } from '../matches/matches.module.js';
import { Lease } from '../tables/lease.js';
import { Seeks } from './seeks.js';

const ROUND_EVERY_MS = 3000;
const RULES = { targetScore: 50, nextHandMs: 15_000 };

function seatsFor({ seekers, level }: Group): SeatPlan[] {
  return Array.from({ length: TABLE_SIZE }, (_, seat): SeatPlan => {
    const seeker = seekers[seat];
    if (seeker === undefined) return { places: [{ kind: 'bot', level }] };
    return { places: [{ kind: 'player', account: { id: seeker.id, name: seeker.name, kind: seeker.kind } }] };
  });
}

/**
 * Opens tables for those who seek. Of the gateways that have seekers, the first by id does it. Should two overlap,
 * nothing is lost: a table is written only together with taking its seekers out of the queue.
 */
@Injectable()
export class Pairer implements OnModuleInit {
  /** The players whose table is waiting for its turn to open. */
  private readonly opening = new Set<string>();

  constructor(
    private readonly seeks: Seeks,
    private readonly seekers: SeekerStore,
    private readonly opener: MatchOpener,
    private readonly lease: Lease,
    private readonly repeater: Repeater,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onModuleInit(): void {
    this.repeater.every(ROUND_EVERY_MS, () => this.round(), 'Reading the queue of seekers failed');
  }

  /** Gives the wait for the next round, which comes early for a seeker whose time is up before then. */
  private async round(): Promise<number> {
    const wasOpening = new Set(this.opening);
    const rows = await this.seeks.queue();
    if (!this.lease.isHeld || rows.some(({ gateway }) => gateway < this.lease.gatewayId))
      return ROUND_EVERY_MS;
    const now = Date.now();
    const queue = rows.flatMap((row) =>
      wasOpening.has(row.id) ? [] : [{ ...row, rating: row.rating ?? NEWCOMER.rating }],
    );
    for (const group of groupSeekers(queue, now, LEVEL_RATINGS)) void this.open(group);
    const waits = queue.flatMap(({ id, since }) =>
      this.opening.has(id) ? [] : [since + LONGEST_SEEK_MS - now],
    );
    return Math.min(ROUND_EVERY_MS, ...waits);
  }

  /** If the table does not open, its seekers are still in the queue. */
  private async open(group: Group): Promise<void> {
    const ids = group.seekers.map(({ id }) => id);
    for (const id of ids) this.opening.add(id);
    try {
      await this.opener.open(
        {
          origin: { kind: 'pairing' },
          hostId: NO_HOST,
          visibility: 'public',
          rules: RULES,
          seats: seatsFor(group),
        },
        this.seekers.seating(ids),
      );
    } catch (error) {
      // A busy server counts its own refusals.
      if (!(error instanceof Refused)) this.logger.error({ err: error }, 'Pairing failed');
    } finally {
      for (const id of ids) this.opening.delete(id);
    }
  }
}
