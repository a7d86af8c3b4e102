import { type Card, itemAt, type LiveEvent, type View } from '@nertz/domain';

/** A seat's waste from the bottom up, then its stock from the top down. Null is a card that has not shown. */
export type KnownStock = readonly (Card | null)[];

/** Remembers the cards that have shown on each seat's waste, and follows them through passes and resets. */
export class StockMemory {
  readonly stocks: readonly (Card | null)[][];
  private readonly turned: number[];

  constructor({ seats }: View) {
    this.stocks = seats.map(({ stock, waste }) => Array<Card | null>(stock.count + waste.count).fill(null));
    this.turned = seats.map(() => 0);
    for (const [seat, { waste }] of seats.entries()) this.show(seat, waste.count, waste.top);
  }

  see(event: LiveEvent): void {
    switch (event.type) {
      case 'StocksReset':
        for (const stock of this.stocks) stock.push(...stock.splice(0, 1));
        this.turned.fill(0);
        break;
      case 'StockTurned':
        this.show(event.seat, itemAt(this.turned, event.seat) + event.count, event.top);
        break;
      case 'StockRecycled':
        this.turned[event.seat] = 0;
        break;
      case 'CardPlayed':
      case 'CardMoved':
        if (event.from === 'waste') this.take(event.seat, event.revealed ?? null);
        break;
      default:
    }
  }

  private take(seat: number, revealed: Card | null): void {
    const turned = itemAt(this.turned, seat) - 1;
    itemAt(this.stocks, seat).splice(turned, 1);
    this.show(seat, turned, revealed);
  }

  private show(seat: number, turned: number, top: Card | null): void {
    this.turned[seat] = turned;
    if (top !== null) itemAt(this.stocks, seat)[turned - 1] = top;
  }
}
