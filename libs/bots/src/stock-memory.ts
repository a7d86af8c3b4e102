import type { Card, LayoutView, LiveEvent } from '@nertz/domain';

/** A seat's waste from the bottom up, then its stock from the top down. Null is a card that has not shown. */
export type KnownStock = readonly (Card | null)[];

/** Remembers the cards that have shown on one seat's waste, and follows them through passes and resets. */
export class StockMemory {
  readonly cards: (Card | null)[];
  private turned: number;

  constructor(
    private readonly seat: number,
    { stock, waste }: LayoutView,
  ) {
    this.cards = Array<Card | null>(stock.count + waste.count).fill(null);
    this.turned = waste.count;
    this.show(waste.top);
  }

  see(event: LiveEvent): void {
    if (event.type === 'StocksReset') {
      this.cards.push(...this.cards.splice(0, 1));
      this.turned = 0;
    } else if (event.type === 'StockTurned' && event.seat === this.seat) {
      this.turned += event.count;
      this.show(event.top);
    } else if (event.type === 'StockRecycled' && event.seat === this.seat) {
      this.turned = 0;
    } else if (event.type === 'CardPlayed' || event.type === 'CardMoved') {
      if (event.seat !== this.seat || event.from !== 'waste') return;
      this.cards.splice(--this.turned, 1);
      this.show(event.revealed ?? null);
    }
  }

  private show(card: Card | null): void {
    if (card !== null) this.cards[this.turned - 1] = card;
  }
}
