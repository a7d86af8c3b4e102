import {
  applyMove,
  awaitsReady,
  type CardCommand,
  type Command,
  isRefusal,
  itemAt,
  judgeMove,
  type PlayerView,
  placeOf,
  type View,
} from '@nertz/domain';
import type { PendingCommand } from './outbox.js';

function changePlayer(view: View, seat: number, playerId: string, change: Partial<PlayerView>): View {
  const before = itemAt(view.seats, seat);
  const players = before.players.map((player) =>
    player.id === playerId ? { ...player, ...change } : player,
  );
  return { ...view, seats: view.seats.with(seat, { ...before, players }) };
}

/** Untyped callers can send anything, such as an empty pile's null `top`. Refusing that is the server's job. */
const isCardCommand = (command: Command): command is CardCommand =>
  command.type === 'turn' ||
  ((command.type === 'play' || command.type === 'move') && typeof command.card === 'string');

/**
 * The view as it will be if the pending commands succeed. One that no longer fits is passed over, which rolls
 * it back. A card that they uncover is not known yet: its pile has a count and a null `top`.
 */
export function predict(confirmed: View, playerId: string, pending: readonly PendingCommand[]): View {
  const seat = placeOf(confirmed, playerId)?.seat;
  if (seat === undefined) return confirmed;
  return pending.reduce((view, { command, hand, at }) => {
    if (hand !== view.hand) return view;
    if (command.type === 'ready' || command.type === 'unready') {
      return awaitsReady(view)
        ? changePlayer(view, seat, playerId, { ready: command.type === 'ready' })
        : view;
    }
    if (view.status !== 'playing' || at < (view.startsAt ?? 0)) return view;
    if (command.type === 'vote') return changePlayer(view, seat, playerId, { vote: command.reset });
    if (!isCardCommand(command)) return view;
    const move = judgeMove(view, seat, command);
    return isRefusal(move) ? view : applyMove(view, seat, move);
  }, confirmed);
}
