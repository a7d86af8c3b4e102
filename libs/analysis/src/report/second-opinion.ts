import { type Choice, type Policy, policyOf, StockMemory } from '@nertz/bots';
import { itemAt, type MatchEvent, toLive, type View } from '@nertz/domain';
import { isAlike } from './actions.js';

/**
 * Asks the `expert` bot about each move of a hand. It plays better than the model, which cannot see the point of
 * holding a card back, so a move that it would make too is never called a miss.
 */
export class SecondOpinion {
  private readonly memory: StockMemory;
  private readonly policies: Policy[];

  constructor(dealt: View) {
    this.memory = new StockMemory(dealt);
    this.policies = dealt.seats.map(() => policyOf('expert'));
  }

  /** Call it for each of a seat's actions, before `see`. */
  endorses(view: View, seat: number, made: Choice): boolean {
    const situation = { view, seat, knownStocks: this.memory.stocks, stalled: false, random: () => 0 };
    const choice = itemAt(this.policies, seat)(situation) ?? { type: 'turn' };
    return isAlike(choice, made);
  }

  see(event: MatchEvent): void {
    this.memory.see(toLive(event));
  }
}
