import type { CardCommand, PlayCommand } from '../commands.js';
import type { Cause, Moved, Played, RaceTiming } from '../events.js';
import type { HiddenPiles } from '../hidden-piles.js';
import type { CommandInput } from '../inputs.js';
import { itemAt } from '../item-at.js';
import { judgeMove } from '../judge-move.js';
import { type Place, placeOf } from '../places.js';
import { isRefusal, raceLost, type Refusal, refuse } from '../refusal.js';
import { RACE_WINDOW_MS } from '../rules.js';
import { isOver, type Status } from '../view.js';
import type { Draft } from './draft.js';
import { endHand, settleHand } from './hand.js';
import { decidePlaceCommand, isPlaceCommand } from './place-command.js';
import { arrive } from './presence.js';
import { settle } from './settle.js';

const NOT_PLAYING: Record<Status, string> = {
  lobby: 'The match has not started.',
  playing: 'The countdown is still running.',
  between: 'The hand is over.',
  paused: 'The match is paused.',
  finished: 'The match is over.',
  abandoned: 'The match was abandoned.',
};

function causeOf({ playerId, commandId, receivedAt, standIn }: CommandInput, seat: number): Cause {
  return standIn
    ? { seat, playerId, commandId, receivedAt, standIn }
    : { seat, playerId, commandId, receivedAt };
}

const timingOf = ({ claimedAt, rttMs, allowanceMs }: RaceTiming): RaceTiming => ({
  claimedAt,
  rttMs,
  allowanceMs,
});

function whyNotPlaying({ view, state, stamp }: Draft, seat: number): Refusal | undefined {
  if (view.status === 'playing' && stamp >= (view.startsAt ?? 0)) return undefined;
  const { call } = state.hand;
  if (call !== null && call.seat !== seat && stamp - call.actedAt <= RACE_WINDOW_MS) {
    const marginMs = stamp - call.actedAt;
    return refuse('too_late', `A rival called Nertz ${marginMs} ms sooner.`, { marginMs });
  }
  return refuse('not_playing', NOT_PLAYING[view.status]);
}

function loseRace(draft: Draft, input: CommandInput, seat: number, play: PlayCommand): Refusal | undefined {
  const { card, as, foundation: preferred } = play;
  const winner = draft.state.hand.recentPlays.findLast(({ face }) => face === (as ?? card));
  const marginMs = draft.stamp - (winner?.actedAt ?? -Infinity);
  if (winner === undefined || winner.seat === seat || marginMs > RACE_WINDOW_MS) return undefined;
  // A second tap at the same spot is the same race.
  if (!winner.losers.includes(seat)) {
    draft.emit({
      type: 'RaceLost',
      ...causeOf(input, seat),
      ...timingOf(input),
      card,
      ...(as !== undefined && { as }),
      ...(preferred !== undefined && { preferred }),
      winnerSeq: winner.seq,
      marginMs,
    });
  }
  return raceLost(marginMs);
}

function uncoveredBy({ from }: Played | Moved, piles: HiddenPiles): Pick<Played, 'revealed'> {
  const revealed = from === 'work' ? undefined : piles[from].at(-2);
  return revealed === undefined ? {} : { revealed };
}

function callNertz(draft: Draft, input: CommandInput, seat: number): void {
  draft.emit({ type: 'NertzCalled', ...causeOf(input, seat), ...timingOf(input) });
  endHand(draft, seat);
}

function moveCard(
  draft: Draft,
  input: CommandInput,
  seat: number,
  command: CardCommand,
): Refusal | undefined {
  const move = judgeMove(draft.view, seat, command);
  if (isRefusal(move)) {
    const contested = command.type === 'play' && move.code === 'does_not_fit';
    return (contested ? loseRace(draft, input, seat, command) : undefined) ?? move;
  }
  const cause = causeOf(input, seat);
  const piles = itemAt(draft.state.piles, seat);
  switch (move.type) {
    case 'StockTurned':
      draft.emit(Object.assign(cause, move, { top: itemAt(piles.stock, piles.stock.length - move.count) }));
      break;
    case 'StockRecycled':
      draft.emit(Object.assign(cause, move));
      break;
    case 'CardMoved':
      draft.emit(Object.assign(cause, move, uncoveredBy(move, piles)));
      break;
    case 'CardPlayed':
      draft.emit(Object.assign(cause, move, uncoveredBy(move, piles), timingOf(input)));
  }
  if (draft.view.rules.autoCall && draft.state.hand.firstEmptied === seat) callNertz(draft, input, seat);
  return undefined;
}

function playHand(draft: Draft, input: CommandInput, { seat, player }: Place): Refusal | undefined {
  const { command } = input;
  switch (command.type) {
    case 'call': {
      const { count } = itemAt(draft.view.seats, seat).nertz;
      if (count > 0) return refuse('nertz_not_empty', `Cards left in the Nertz pile: ${count}.`);
      callNertz(draft, input, seat);
      return undefined;
    }
    case 'vote':
      if (player.vote !== command.reset) {
        draft.emit({ type: 'VoteCast', ...causeOf(input, seat), reset: command.reset });
      }
      return undefined;
    case 'play':
    case 'move':
    case 'turn':
      return moveCard(draft, input, seat, command);
    default:
      return undefined;
  }
}

function obey(draft: Draft, input: CommandInput, place: Place): Refusal | undefined {
  const { view } = draft;
  if (input.hand !== view.hand) return refuse('wrong_hand', `This is hand ${view.hand}, not ${input.hand}.`);
  if (isPlaceCommand(input.command)) {
    return isOver(view)
      ? refuse('not_playing', NOT_PLAYING[view.status])
      : decidePlaceCommand(draft, input.command, causeOf(input, place.seat), place.player);
  }
  const refusal = whyNotPlaying(draft, place.seat) ?? playHand(draft, input, place);
  if (draft.events.length > 0) settleHand(draft);
  return refusal;
}

export function decideCommand(draft: Draft, input: CommandInput): Refusal | undefined {
  let place = placeOf(draft.view, input.playerId);
  if (place !== null && !input.standIn && !place.player.present && !isOver(draft.view)) {
    // Any command brings back a player who was away.
    arrive(draft, input.playerId);
    settle(draft);
    place = placeOf(draft.view, input.playerId);
  }
  if (place === null) return refuse('not_seated', 'You have no place at this table.');
  if (input.standIn && !place.player.standIn) return refuse('not_seated', 'The player is back.');
  if (!input.standIn && place.player.resigned) return refuse('not_seated', 'You have resigned.');
  const refusal = obey(draft, input, place);
  if (draft.view.status !== 'playing' || isPlaceCommand(input.command)) settle(draft);
  return refusal;
}
