import { fold, type MatchPlan, refuse, type SeatPlan } from '@nertz/domain';
import type { DealSource } from '@nertz/protocol';
import { EventReader, MatchStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { Refused } from '../http/refused.js';
import { requireFinished } from './finished-hands.js';

type Settings = Pick<MatchPlan, 'preset' | 'rules' | 'seats'>;

/** Sets a new match up to play a finished hand of another again. Only that hand's cards pass over, never the seed. */
@Injectable()
export class EarlierDeals {
  constructor(
    private readonly matches: MatchStore,
    private readonly events: EventReader,
  ) {}

  async settingsFor(source: DealSource, asked: Settings): Promise<Settings & Pick<MatchPlan, 'deal'>> {
    const match = await this.matches.find(source.matchId);
    if (match === null) {
      throw new Refused(
        refuse('not_found', 'deal.matchId: There is no such match.', { field: 'deal.matchId' }),
      );
    }
    requireFinished(match, source.hand, 'deal.hand');
    const log = await this.events.readFinishedHand(match.id, source.hand);
    const dealt = log.findLast((event) => event.type === 'HandDealt');
    const { view } = fold(log);
    const handicapped = (seat: SeatPlan, index: number): SeatPlan => ({
      ...seat,
      nertzPileSize: seat.nertzPileSize ?? view.seats[index]?.nertzPileSize,
    });
    const base = asked.preset === undefined ? view.rules : {};
    return {
      preset: asked.preset ?? view.preset,
      rules: { ...base, maxHands: 1, ...asked.rules },
      seats: asked.seats.map(handicapped),
      deal: dealt?.layouts,
    };
  }
}
