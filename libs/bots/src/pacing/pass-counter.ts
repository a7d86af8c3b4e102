import type { LayoutView } from '@nertz/domain';

/** Counts a bot's turns of the stock, to know when a whole pass has given it nothing. */
export class PassCounter {
  /** A whole pass has gone by without progress. A reset does not change that. */
  stalled = false;
  private turnsToVote = 0;
  private turnsToRest = 0;
  private turnsInPass = 0;

  get wantsReset(): boolean {
    return this.turnsToVote <= 0;
  }

  /** Every card that turning can show has shown since the table last changed. */
  get mayRest(): boolean {
    return this.turnsToRest <= 0;
  }

  /** The order of the stock has changed: the rest of this pass and the whole of the next may show new cards. */
  restart({ stock, waste }: LayoutView, turnCount: number): void {
    const cards = stock.count + waste.count;
    this.turnsInPass = cards === 0 ? 0 : Math.ceil(cards / turnCount) + 1;
    this.turnsToVote = Math.ceil(stock.count / turnCount) + (waste.count > 0 ? this.turnsInPass : 0);
    this.turnsToRest = this.turnsToVote;
  }

  tableChanged(): void {
    this.turnsToRest = Math.max(this.turnsToRest, this.turnsInPass);
  }

  turned(): void {
    this.turnsToVote--;
    this.turnsToRest--;
  }
}
