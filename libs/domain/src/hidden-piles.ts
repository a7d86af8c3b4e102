import type { Card } from './cards.js';
import type { MatchEvent } from './events.js';
import { itemAt } from './item-at.js';

/** The piles of one seat that hold secrets, whole, each with its top card last. */
export interface HiddenPiles {
  readonly nertz: readonly Card[];
  readonly stock: readonly Card[];
  readonly waste: readonly Card[];
}

function turn({ nertz, stock, waste }: HiddenPiles, count: number): HiddenPiles {
  return { nertz, stock: stock.slice(0, -count), waste: waste.concat(stock.slice(-count).reverse()) };
}

function gather({ nertz, stock, waste }: HiddenPiles): HiddenPiles {
  return { nertz, stock: stock.concat(waste.toReversed()), waste: [] };
}

function reset(piles: HiddenPiles): HiddenPiles {
  const { nertz, stock, waste } = gather(piles);
  return { nertz, stock: stock.slice(-1).concat(stock.slice(0, -1)), waste };
}

function take({ nertz, stock, waste }: HiddenPiles, from: 'nertz' | 'waste'): HiddenPiles {
  return from === 'nertz'
    ? { nertz: nertz.slice(0, -1), stock, waste }
    : { nertz, stock, waste: waste.slice(0, -1) };
}

export function evolvePiles(piles: readonly HiddenPiles[], event: MatchEvent): readonly HiddenPiles[] {
  switch (event.type) {
    case 'HandDealt':
      return event.layouts.map(({ nertz, stock }) => ({ nertz, stock, waste: [] }));
    case 'StockTurned':
      return piles.with(event.seat, turn(itemAt(piles, event.seat), event.count));
    case 'StockRecycled':
      return piles.with(event.seat, gather(itemAt(piles, event.seat)));
    case 'CardPlayed':
    case 'CardMoved':
      return event.from === 'work'
        ? piles
        : piles.with(event.seat, take(itemAt(piles, event.seat), event.from));
    case 'StocksReset':
      return piles.map(reset);
    default:
      return piles;
  }
}
