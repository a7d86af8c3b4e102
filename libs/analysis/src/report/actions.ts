import type { Choice } from '@nertz/bots';
import type { EventOf, MatchEvent } from '@nertz/domain';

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
