import type { Command } from './commands.js';
import type { CommandEvent, LiveEvent, MatchEvent } from './events.js';

export const isCommandEvent = (event: MatchEvent | LiveEvent): event is CommandEvent => 'commandId' in event;

/** The command behind an event. Under `autoCall`, the call carries the id of the move before it. */
export function commandOf(event: CommandEvent): Command {
  switch (event.type) {
    case 'StockTurned':
    case 'StockRecycled':
      return { type: 'turn' };
    case 'CardPlayed':
    case 'RaceLost':
      return { type: 'play', card: event.card, foundation: event.preferred, as: event.as };
    case 'CardMoved':
      return { type: 'move', card: event.card, pile: event.pile, under: event.under, as: event.as };
    case 'NertzCalled':
      return { type: 'call' };
    case 'VoteCast':
      return { type: 'vote', reset: event.reset };
    case 'PlayerReady':
      return { type: 'ready' };
    case 'PlayerResigned':
      return { type: 'resign' };
  }
}
