import type { DrillReview, PricedDrill, ReportOrder } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';

export interface OwnDrill {
  readonly id: string;
  readonly matchId: string;
  readonly drill: PricedDrill;
}

export interface ReviewedDrill extends OwnDrill {
  readonly review: DrillReview | null;
}

const DRILL = 'drills.id, drills.match_id AS "matchId", drills.drill';
const REVIEW = `json_build_object('answers', answers, 'step', step, 'dueAt', due_at, 'bestMs', best_ms) AS review`;

/** False if the account is erased. Otherwise an erasure waits for this transaction, and then takes what it wrote. */
async function holdPlayer(manager: EntityManager, playerId: string): Promise<boolean> {
  const rows = await manager.query<unknown[]>(
    "SELECT FROM players WHERE id = $1 AND standing <> 'erased' FOR NO KEY UPDATE",
    [playerId],
  );
  return rows.length > 0;
}

/** Each player's own drills, and how they have answered those and the simulated ones. */
@Injectable()
export class DrillStore {
  constructor(private readonly source: DataSource) {}

  async areMade(playerId: string, order: ReportOrder, version: string): Promise<boolean> {
    return (await this.unmade(playerId, [order], version)).length === 0;
  }

  /** Those of the hands that are still to be searched for the player's drills. An erased player has none, or they would be ordered for ever. */
  async unmade(playerId: string, hands: readonly ReportOrder[], version: string): Promise<ReportOrder[]> {
    return this.source.query<ReportOrder[]>(
      `SELECT match_id AS "matchId", hand FROM unnest($3::uuid[], $4::integer[]) WITH ORDINALITY AS asked (match_id, hand, place)
      WHERE NOT EXISTS (SELECT FROM drilled_hands AS made
        WHERE (made.match_id, made.hand, player_id, version) = (asked.match_id, asked.hand, $1, $2))
        AND EXISTS (SELECT FROM players WHERE id = $1 AND standing <> 'erased')
      ORDER BY place`,
      [playerId, version, hands.map(({ matchId }) => matchId), hands.map(({ hand }) => hand)],
    );
  }

  /** Keeps what one hand gave. A drill that is made again keeps its id, and so its review. */
  keep(
    playerId: string,
    { matchId, hand }: ReportOrder,
    version: string,
    drills: readonly PricedDrill[],
  ): Promise<void> {
    return this.source.transaction(async (manager) => {
      if (!(await holdPlayer(manager, playerId))) return;
      for (const drill of drills) {
        const seq = drill.position.seq + 1;
        await manager.query(
          `INSERT INTO drills SELECT $1, $2, id, created_at, $4, $5 FROM matches WHERE id = $3
          ON CONFLICT (id) DO UPDATE SET drill = excluded.drill`,
          [`${matchId}-${seq}`, playerId, matchId, seq, JSON.stringify(drill)],
        );
      }
      await manager.query(
        `INSERT INTO drilled_hands VALUES ($1, $2, $3, $4)
        ON CONFLICT (match_id, hand, player_id) DO UPDATE SET version = excluded.version`,
        [matchId, hand, playerId, version],
      );
    });
  }

  async forgetHands(matchId: string): Promise<void> {
    await this.source.query('DELETE FROM drilled_hands WHERE match_id = $1', [matchId]);
  }

  async find(playerId: string, id: string): Promise<OwnDrill | null> {
    const [drill = null] = await this.source.query<OwnDrill[]>(
      `SELECT ${DRILL} FROM drills WHERE player_id = $1 AND id = $2`,
      [playerId, id],
    );
    return drill;
  }

  /** The newest of the player's drills that have no answer yet, and then those that come back soonest: `most` of each. */
  async upcoming(playerId: string, most: number): Promise<ReviewedDrill[]> {
    const unanswered = await this.source.query<ReviewedDrill[]>(
      `SELECT ${DRILL}, NULL AS review FROM drills WHERE player_id = $1
        AND NOT EXISTS (SELECT FROM drill_reviews WHERE player_id = $1 AND drill_id = drills.id)
      ORDER BY match_created_at DESC, seq DESC LIMIT $2`,
      [playerId, most],
    );
    const answered = await this.source.query<ReviewedDrill[]>(
      `SELECT ${DRILL}, ${REVIEW} FROM drill_reviews JOIN drills ON drills.id = drill_id
      WHERE drill_reviews.player_id = $1 AND drill_id <> ALL ($3) ORDER BY step > 0, due_at, drill_id LIMIT $2`,
      [playerId, most, unanswered.map(({ id }) => id)],
    );
    return [...unanswered, ...answered];
  }

  async reviews(
    playerId: string,
    ids: readonly string[],
    manager = this.source.manager,
  ): Promise<Map<string, DrillReview>> {
    const rows = await manager.query<{ id: string; review: DrillReview }[]>(
      `SELECT drill_id AS id, ${REVIEW} FROM drill_reviews WHERE player_id = $1 AND drill_id = ANY ($2)`,
      [playerId, ids],
    );
    return new Map(rows.map(({ id, review }) => [id, review]));
  }

  /** Replaces a review by what `next` makes of it, one answer at a time. Null if the account is erased. */
  review(
    playerId: string,
    id: string,
    next: (before: DrillReview | null) => DrillReview,
  ): Promise<DrillReview | null> {
    return this.source.transaction(async (manager) => {
      if (!(await holdPlayer(manager, playerId))) return null;
      const review = next((await this.reviews(playerId, [id], manager)).get(id) ?? null);
      await manager.query(
        `INSERT INTO drill_reviews VALUES ($1, $2, $3, $4, $5, $6)
        ON CONFLICT (player_id, drill_id) DO UPDATE SET answers = $3, step = $4, due_at = $5, best_ms = $6`,
        [playerId, id, review.answers, review.step, review.dueAt, review.bestMs],
      );
      return review;
    });
  }
}
