import { randomBytes, randomUUID } from 'node:crypto';
import { createMatch, type MatchPlan, NO_HOST, type Origin, refuse } from '@nertz/domain';
import { owedFor } from '@nertz/projections';
import type { MatchSummary } from '@nertz/protocol';
import { type Claim, MatchStore } from '@nertz/store';
import { firstAppendOf } from '@nertz/table';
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

const randomSeed = (): string => randomBytes(32).toString('hex');

/** Opens every match, whatever its origin. */
@Injectable()
export class MatchOpener {
  constructor(
    private readonly tables: Tables,
    private readonly caps: HostCaps,
    private readonly matches: MatchStore,
    private readonly disk: Disk,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  /** Null only if the match has a `claim`, and loses it. */
  async open(order: MatchOrder): Promise<MatchSummary>;
  async open(order: MatchOrder, claim: Claim): Promise<MatchSummary | null>;
  async open(order: MatchOrder, claim?: Claim): Promise<MatchSummary | null> {
    const hosted = order.hostId !== NO_HOST;
    const seed = order.seed ?? randomSeed();
    const plan = { ...order, matchId: randomUUID(), seed, seeded: hosted && order.seed !== undefined };
    await this.requireRoom();
    const create = (): Promise<MatchSummary | null> =>
      this.tables.create(accepted(createMatch(plan, Date.now())), claim);
    return hosted ? this.caps.admit(order.hostId, order.seats, create) : create();
  }

  /** Opens the tables of a round together or, if the claim is lost, not at all. They wait for no turn, and are never shed. */
  async openRound(
    orders: readonly (MatchOrder & Pick<MatchPlan, 'matchId'>)[],
    claim: Parameters<MatchStore['createAll']>[1],
  ): Promise<boolean> {
    await this.requireRoom();
    const matches = orders.map((order) =>
      accepted(createMatch({ ...order, seed: randomSeed(), seeded: false }, Date.now())),
    );
    return this.matches.createAll(
      matches.map((match) => firstAppendOf(match, owedFor)),
      claim,
    );
  }

  private async requireRoom(): Promise<void> {
    if (await this.disk.hasRoomForMatches()) return;
    const refused = new Refused(NO_ROOM);
    this.logger.error({ err: refused }, 'A new match was refused');
    throw refused;
  }
}
