import { evolve, fold, type MatchEvent, type State } from '@nertz/domain';
import { EventReader } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { ReadBudget } from './read-budget.js';

/** Folds a match from the log, within the budget for reads. */
@Injectable()
export class PastStates {
  constructor(
    private readonly events: EventReader,
    private readonly budget: ReadBudget,
  ) {}

  /**
   * The state as of an event, by default the latest. It knows nothing of the moves of earlier hands.
   * @param onPage Sees the events on the way.
   */
  async at(
    matchId: string,
    seq: number | undefined,
    asker: string,
    onPage?: (events: MatchEvent[]) => void,
  ): Promise<State> {
    let state: State | null = null;
    for await (const page of this.budget.paced(asker, this.events.handPages(matchId, seq))) {
      state = state === null ? fold(page) : page.reduce<State>(evolve, state);
      onPage?.(page);
    }
    if (state === null) throw new Error('The match has no events');
    return state;
  }
}
