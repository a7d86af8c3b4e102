import { type Command, type Refusal, type RefusalCode, type Status } from '@nertz/domain';
import { cardName, counted } from '../cards/card-names.js';

/** A move that the table showed, and that the server then refused. */
export interface RefusedMove {
  readonly hand: number;
  readonly command: Command;
  readonly refusal: Refusal;
  /** The match's, as the page knew it when the answer came. */
  readonly status: Status;
  /** How long the answer took. */
  readonly waitedMs: number;
}

const REASONS: Partial<Record<RefusalCode, string>> = {
  wrong_hand: 'The hand was over.',
  too_late: 'A rival had called Nertz.',
  race_lost: 'A rival took the spot first.',
  does_not_fit: 'The cards had changed.',
  card_not_free: 'The cards had changed.',
  nothing_to_turn: 'The cards had changed.',
  nertz_not_empty: 'Your Nertz pile was not empty after all.',
  unavailable: 'The connection was lost.',
  rate_limited: 'The server was sent too much at once.',
};

/** A page sends no move in a countdown that it knows of, so a hand that is still on had been paused. */
function reasonFor({ refusal: { code, message }, status }: RefusedMove): string {
  const paused = code === 'not_playing' && (status === 'playing' || status === 'paused');
  return paused ? 'The match was paused.' : (REASONS[code] ?? message);
}

function nameOf(command: Command): string[] {
  switch (command.type) {
    case 'play':
      return [`${cardName(command.card)} to the middle`];
    case 'move':
      return [`${cardName(command.card)} to work pile ${command.pile + 1}`];
    case 'call':
      return ['your call of Nertz'];
    case 'vote':
      return ['your vote'];
    default:
      return [];
  }
}

/** Names each move, and gives the reason for the first, from which the others usually follow. */
export function takenBackWords(moves: readonly [RefusedMove, ...RefusedMove[]]): string {
  const commands = moves.map(({ command }) => command);
  const turns = commands.filter(({ type }) => type === 'turn').length;
  const names = new Set([
    ...commands.flatMap(nameOf),
    ...(turns > 0 ? [`${counted(turns, 'turn')} of the stock`] : []),
  ]);
  return `${reasonFor(moves[0])} Taken back: ${[...names].join(', ')}.`;
}
