import { randomBytes, randomUUID } from 'node:crypto';
import { createMatch, isOver, type MatchPlan, type Origin, refuse } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import { MatchStore } from '@nertz/store';
import { Inject, Injectable } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../dependencies/dependencies.module.js';
import { Disk } from '../dependencies/disk.js';
import { accepted, found, Refused } from '../http/refused.js';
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
  readonly seed?: string;
  /** A match has one rematch, so ordering another gives the first, unless that was closed before a deal. */
  readonly rematchOf?: string;
};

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

  async open({ rematchOf, ...order }: MatchOrder): Promise<MatchSummary> {
    const seed = order.seed ?? randomBytes(32).toString('hex');
    const plan = { ...order, matchId: randomUUID(), seed, seeded: order.seed !== undefined };
    const earlier = await this.rematchOf(rematchOf);
    if (earlier !== null && rematchOf !== undefined) {
      if (!isOver(earlier) || earlier.hand > 0) return earlier;
      await this.matches.dropRematch(rematchOf, earlier.id);
    }
    await this.requireRoom();
    const opened = await this.caps.admit(order.hostId, order.seats, () =>
      this.tables.create(accepted(createMatch(plan, Date.now())), rematchOf),
    );
    // Another request, perhaps at another gateway, was first to open the rematch.
    return opened ?? found(await this.rematchOf(rematchOf), 'match');
  }

  private async requireRoom(): Promise<void> {
    if (await this.disk.hasRoomForMatches()) return;
    const refused = new Refused(NO_ROOM);
    this.logger.error({ err: refused }, 'A new match was refused');
    throw refused;
  }

  private async rematchOf(matchId: string | undefined): Promise<MatchSummary | null> {
    const rematchId = matchId === undefined ? undefined : (await this.matches.find(matchId))?.rematchId;
    return rematchId === undefined ? null : this.matches.find(rematchId);
  }
}
