import { randomBytes, randomUUID } from 'node:crypto';
import { createMatch, type MatchPlan, NO_HOST, type Origin, refuse } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import type { Claim } from '@nertz/store';
import { Inject, Injectable } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../dependencies/dependencies.module.js';
import { Disk } from '../dependencies/disk.js';
import { accepted, Refused } from '../http/refused.js';
import { Tables } from '../tables/tables.js';
import { HostCaps } from './host-caps.js';

const NO_ROOM = refuse(
  'unavailable',
  'The server is short of disk space, and takes no new matches for now.',
  {
    retryAfterMs: 60_000,
  },
);

export type MatchOrder = Omit<MatchPlan, 'matchId' | 'seed' | 'seeded'> & {
  readonly origin: Origin;
  /** By default a random one. The match counts as `seeded` only if a host chose it. */
  readonly seed?: string;
};

/** Opens every match, whatever its origin. */
@Injectable()
export class MatchOpener {
  constructor(
    private readonly tables: Tables,
    private readonly caps: HostCaps,
    private readonly disk: Disk,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  /** Null only if the match has a `claim`, and loses it. */
  async open(order: MatchOrder): Promise<MatchSummary>;
  async open(order: MatchOrder, claim: Claim): Promise<MatchSummary | null>;
  async open(order: MatchOrder, claim?: Claim): Promise<MatchSummary | null> {
    const hosted = order.hostId !== NO_HOST;
    const seed = order.seed ?? randomBytes(32).toString('hex');
    const plan = { ...order, matchId: randomUUID(), seed, seeded: hosted && order.seed !== undefined };
    await this.requireRoom();
    const create = (): Promise<MatchSummary | null> =>
      this.tables.create(accepted(createMatch(plan, Date.now())), claim);
    return hosted ? this.caps.admit(order.hostId, order.seats, create) : create();
  }

  private async requireRoom(): Promise<void> {
    if (await this.disk.hasRoomForMatches()) return;
    const refused = new Refused(NO_ROOM);
    this.logger.error({ err: refused }, 'A new match was refused');
    throw refused;
  }
}
