import {
  DRILLS_LISTED,
  DRILLS_VERSION,
  drillView,
  isDue,
  judgeAnswer,
  nextDrills,
  reviewAfter,
  SIMULATED_DRILLS,
} from '@nertz/analysis';
import {
  choiceIn,
  type Drill,
  type DrillAnswerRequest,
  type Drills,
  type DrillVerdict,
  type PricedDrill,
} from '@nertz/protocol';
import { DrillStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { accepted, found } from '../http/refused.js';
import { ReadBudget } from '../load/read-budget.js';
import { ReportOrders } from '../reports/reports.module.js';
import { ORDERED_AT_ONCE, RecentHands } from './recent-hands.js';

const SIMULATED = new Map(Object.entries(SIMULATED_DRILLS));
/** Anything else is no drill's id, and may be text that the database cannot hold. */
const ID = /^[\w-]+$/;

type Candidate = Pick<Drill, 'id' | 'source' | 'review'> & {
  readonly matchId: string;
  readonly drill: PricedDrill;
};

@Injectable()
export class DrillsService {
  constructor(
    private readonly drills: DrillStore,
    private readonly recent: RecentHands,
    private readonly orders: ReportOrders,
    private readonly budget: ReadBudget,
  ) {}

  /** It never waits for a worker: hands that are still to be searched are ordered, and counted. */
  async list(playerId: string, asker: string): Promise<Drills> {
    const hands = await this.recent.of(playerId, { seeded: true, alone: false }, asker);
    const unmade = await this.drills.unmade(playerId, hands, DRILLS_VERSION);
    for (const hand of unmade.slice(0, ORDERED_AT_ONCE))
      this.orders.add({ ...hand, drillsFor: playerId }, playerId);
    const candidates = await this.budget.inTurn(asker, () => this.candidates(playerId));
    const now = Date.now();
    const items = nextDrills(candidates, now).map(({ id, matchId, drill, source, review }) => ({
      id,
      view: drillView(drill, matchId),
      seat: drill.seat,
      source,
      due: isDue(review, now),
      review,
    }));
    return { items, pending: unmade.length };
  }

  /** Another player's drill is refused as one that does not exist. A move that cannot be made is no answer. */
  async answer(playerId: string, typedId: string, { move, ms }: DrillAnswerRequest): Promise<DrillVerdict> {
    const id = typedId.toLowerCase();
    const drill =
      SIMULATED.get(id) ?? found(ID.test(id) ? await this.drills.find(playerId, id) : null, 'drill').drill;
    const verdict = accepted(judgeAnswer(drill, choiceIn(move)));
    const review = await this.drills.review(playerId, id, (before) =>
      reviewAfter(before, { right: verdict.right, ms: ms ?? null }, Date.now()),
    );
    return { ...verdict, review: found(review, 'player') };
  }

  private async candidates(playerId: string): Promise<Candidate[]> {
    const own = await this.drills.upcoming(playerId, DRILLS_LISTED);
    const reviews = await this.drills.reviews(playerId, [...SIMULATED.keys()]);
    return [
      ...own.map((drill): Candidate => ({ ...drill, source: 'own' })),
      ...[...SIMULATED].map(([id, drill]): Candidate => ({
        id,
        matchId: id,
        drill,
        source: 'simulated',
        review: reviews.get(id) ?? null,
      })),
    ];
  }
}
