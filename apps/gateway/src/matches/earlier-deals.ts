import { isRefusal, type MatchPlan, type SeatPlan } from '@nertz/domain';
import type { DealSource } from '@nertz/protocol';
import { EventReader } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { Refused } from '../http/refused.js';
import { PastStates } from '../load/past-states.js';
import { MatchAccess } from './match-access.js';

type Settings = Pick<MatchPlan, 'preset' | 'rules' | 'seats'>;

/** Sets a new match up to play a finished hand of another again. Only that hand's cards pass over, never the seed. */
@Injectable()
export class EarlierDeals {
  constructor(
    private readonly access: MatchAccess,
    private readonly events: EventReader,
    private readonly past: PastStates,
  ) {}

  async settingsFor(
    source: DealSource,
    asked: Settings,
    callerId: string,
  ): Promise<Settings & Pick<MatchPlan, 'deal'>> {
    const match = await this.access.dealAgain(source.matchId);
    if (isRefusal(match)) {
      throw new Refused({ ...match, message: `deal.matchId: ${match.message}`, field: 'deal.matchId' });
    }
    this.access.requireFinished(match, source.hand, 'deal.hand');
    let deal: MatchPlan['deal'];
    const { view } = await this.past.at(
      match.id,
      await this.events.endOfHand(match.id, source.hand),
      callerId,
      (events) => {
        deal = events.findLast((event) => event.type === 'HandDealt')?.layouts ?? deal;
      },
    );
    const handicapped = (seat: SeatPlan, index: number): SeatPlan => ({
      ...seat,
      nertzPileSize: seat.nertzPileSize ?? view.seats[index]?.nertzPileSize,
    });
    const base = asked.preset === undefined ? view.rules : {};
    return {
      preset: asked.preset ?? view.preset,
      rules: { ...base, maxHands: 1, ...asked.rules },
      seats: asked.seats.map(handicapped),
      deal,
    };
  }
}
