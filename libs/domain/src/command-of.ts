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
    case 'PlayerUnready':
      return { type: 'unready' };
    case 'EndOffered':
      return { type: 'agree', end: event.end };
    case 'PlayerResigned':
      return { type: 'resign' };
  }
}

/**
 * Whether `command` repeats one that is queued or logged. The two can be spelt differently: `under: false`
 * is not logged, and a joker that moves with cards on it is logged with a declaration that its command may omit.
 */
export function isSameCommand(logged: Command, command: Command): boolean {
  switch (command.type) {
    case 'play':
      return (
        logged.type === 'play' &&
        logged.card === command.card &&
        logged.foundation === command.foundation &&
        logged.as === command.as
      );
    case 'move':
      return (
        logged.type === 'move' &&
        logged.card === command.card &&
        logged.pile === command.pile &&
        Boolean(logged.under) === Boolean(command.under) &&
        logged.as === (command.as ?? logged.as)
      );
    case 'vote':
      return logged.type === 'vote' && logged.reset === command.reset;
    case 'agree':
      return logged.type === 'agree' && logged.end === command.end;
    default:
      return logged.type === command.type;
  }
}
