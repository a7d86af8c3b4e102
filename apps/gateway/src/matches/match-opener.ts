import { randomBytes, randomUUID } from 'node:crypto';
import { createMatch, type MatchPlan, type Origin } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import { MatchStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { accepted, found } from '../http/refused.js';
import { Tables } from '../tables/tables.js';
import { HostCaps } from './host-caps.js';

export type MatchOrder = Omit<MatchPlan, 'matchId' | 'seed' | 'seeded'> & {
  readonly origin: Origin;
  readonly seed?: string;
  /** A match has one rematch, so ordering another gives the first. */
  readonly rematchOf?: string;
};

/** Opens every match, whatever its origin. */
@Injectable()
export class MatchOpener {
  constructor(
    private readonly tables: Tables,
    private readonly caps: HostCaps,
    private readonly matches: MatchStore,
  ) {}

  async open({ rematchOf, ...order }: MatchOrder): Promise<MatchSummary> {
    const seed = order.seed ?? randomBytes(32).toString('hex');
    const plan = { ...order, matchId: randomUUID(), seed, seeded: order.seed !== undefined };
    const opened =
      (await this.rematchOf(rematchOf)) ??
      (await this.caps.admit(order.hostId, order.seats, () =>
        this.tables.create(accepted(createMatch(plan, Date.now())), rematchOf),
      ));
    // Another request, perhaps at another gateway, was first to open the rematch.
    return opened ?? found(await this.rematchOf(rematchOf), 'match');
  }

  private async rematchOf(matchId: string | undefined): Promise<MatchSummary | null> {
    const rematchId = matchId === undefined ? undefined : (await this.matches.find(matchId))?.rematchId;
    return rematchId === undefined ? null : this.matches.find(rematchId);
  }
}
