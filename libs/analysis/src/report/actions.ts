import type { Choice } from '@nertz/bots';
import type { Card, EventOf, MatchEvent } from '@nertz/domain';

export type Action = EventOf<'CardPlayed' | 'CardMoved' | 'StockTurned' | 'StockRecycled' | 'NertzCalled'>;

const ACTIONS = new Set(['CardPlayed', 'CardMoved', 'StockTurned', 'StockRecycled', 'NertzCalled']);
export const isAction = (event: MatchEvent): event is Action => ACTIONS.has(event.type);

export const isTurn = ({ type }: Action): boolean => type === 'StockTurned' || type === 'StockRecycled';

export function choiceOf(action: Action): Choice {
  if (action.type === 'NertzCalled') return { type: 'call' };
  if (action.type === 'StockTurned' || action.type === 'StockRecycled') return { type: 'turn' };
  const card = { card: action.card, ...(action.as !== undefined && { as: action.as }) };
  return action.type === 'CardPlayed'
    ? { type: 'play', ...card, foundation: action.foundation }
    : { type: 'move', ...card, pile: action.pile, ...(action.under && { under: true }) };
}

export const cardIn = (choice: Choice): Card | null => ('card' in choice ? choice.card : null);

/** The same kind of move of the same card, wherever it goes. */
export const isAlike = (one: Choice, other: Choice): boolean =>
  one.type === other.type && cardIn(one) === cardIn(other);
