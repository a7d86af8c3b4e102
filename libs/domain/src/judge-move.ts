import { buildsOn, type Card, cardOf, type Face, faceBelow, faceOf, isJoker } from './cards.js';
import type { CardCommand, MoveCommand, PlayCommand } from './commands.js';
import type { CardTaken, Move, Moved, Played } from './events.js';
import { itemAt } from './item-at.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import type { Foundation, LayoutView, View, WorkPile } from './view.js';

/** What the top of a foundation counts as. */
export function topFace({ cards }: Foundation): Face | null {
  const top = cards[cards.length - 1];
  return top === undefined ? null : faceOf(top.card);
}

/** The index of the foundation that `face` would go to; null if none takes it. */
export function foundationFor(
  foundations: readonly Foundation[],
  face: Face,
  preferred?: number,
): number | null {
  const below = faceBelow(face);
  if (below === null) return foundations.length;
  const first = preferred === undefined ? undefined : foundations[preferred];
  if (preferred !== undefined && first !== undefined && topFace(first) === below) return preferred;
  const index = foundations.findIndex((foundation) => topFace(foundation) === below);
  return index === -1 ? null : index;
}

export function fitsOnPile(pile: WorkPile, face: Face): boolean {
  const last = pile[pile.length - 1];
  if (last === undefined) return true;
  const base = faceOf(last);
  return base !== null && buildsOn(face, base);
}

export function fitsUnderPile(pile: WorkPile, face: Face): boolean {
  const bottom = pile[0] === undefined ? null : faceOf(pile[0]);
  return bottom !== null && buildsOn(bottom, face);
}

interface Source extends Pick<CardTaken, 'from' | 'fromPile'> {
  /** What the card counts as, when other cards lie on it. */
  readonly covered?: Face;
}

function locate(layout: LayoutView, card: Card): Source | null {
  if (layout.nertz.top === card) return { from: 'nertz' };
  if (layout.waste.top === card) return { from: 'waste' };
  for (const [fromPile, pile] of layout.work.entries()) {
    const depth = pile.findIndex((laid) => cardOf(laid) === card);
    if (depth === -1) continue;
    const covered = depth < pile.length - 1 ? faceOf(itemAt(pile, depth)) : null;
    return covered === null ? { from: 'work', fromPile } : { from: 'work', fromPile, covered };
  }
  return null;
}

// The same words wherever the card lies, so that a refusal tells nothing about hidden cards.
const notFree = (card: Card): Refusal => refuse('card_not_free', `${card} is not free to move.`);

function identify({ card, as }: PlayCommand | MoveCommand, { covered }: Source): Face | Refusal {
  if (!isJoker(card)) {
    return as === undefined ? card : refuse('invalid', 'Only a joker is declared.', { field: 'as' });
  }
  if (covered === undefined) {
    return as ?? refuse('invalid', 'Declare the joker as a card, with "as".', { field: 'as' });
  }
  return as === undefined || as === covered
    ? covered
    : refuse('does_not_fit', `With cards on it, the joker stays ${covered}.`);
}

function taken(card: Card, face: Face, { from, fromPile }: Source): CardTaken {
  const origin = fromPile === undefined ? { card, from } : { card, from, fromPile };
  return isJoker(card) ? { ...origin, as: face } : origin;
}

function judgePlay(view: View, layout: LayoutView, command: PlayCommand): Played | Refusal {
  const source = locate(layout, command.card);
  if (source === null || source.covered !== undefined) return notFree(command.card);
  const face = identify(command, source);
  if (typeof face !== 'string') return face;
  const preferred = command.foundation;
  const foundation = foundationFor(view.foundations, face, preferred);
  if (foundation === null) return refuse('does_not_fit', `No foundation takes ${face}.`);
  const play: Played = { type: 'CardPlayed', ...taken(command.card, face, source), foundation };
  return preferred === undefined ? play : { ...play, preferred };
}

function slideFault(view: View, layout: LayoutView, source: Source): string | null {
  if (!view.rules.slideUnder) return 'This table does not allow sliding under.';
  if (source.from === 'work') return 'Only the top of the Nertz pile or the waste may slide under.';
  if (layout.work.every((pile) => pile.length > 0)) return 'Sliding under needs an empty work pile.';
  return null;
}

function judgeShift(view: View, layout: LayoutView, command: MoveCommand): Moved | Refusal {
  const { card, pile, under = false } = command;
  const target = layout.work[pile];
  if (target === undefined) {
    return refuse('invalid', `Work piles count from 0 to ${layout.work.length - 1}.`, { field: 'pile' });
  }
  const source = locate(layout, card);
  if (source === null) return notFree(card);
  const face = identify(command, source);
  if (typeof face !== 'string') return face;
  if (source.fromPile === pile) return refuse('does_not_fit', `${card} is already in work pile ${pile}.`);
  const fault = under ? slideFault(view, layout, source) : null;
  if (fault !== null) return refuse('does_not_fit', fault);
  if (!(under ? fitsUnderPile : fitsOnPile)(target, face)) {
    return refuse('does_not_fit', `${face} does not fit ${under ? 'under' : 'on'} work pile ${pile}.`);
  }
  const move: Moved = { type: 'CardMoved', ...taken(card, face, source), pile };
  return under ? { ...move, under } : move;
}

function judgeTurn(view: View, { stock, waste }: LayoutView): Move | Refusal {
  if (stock.count > 0)
    return { type: 'StockTurned', count: Math.min(stock.count, view.rules.turnCount), top: null };
  return waste.count > 0
    ? { type: 'StockRecycled' }
    : refuse('nothing_to_turn', 'The stock and waste are empty.');
}

/**
 * What a command would do to the cards, or why it cannot. It reads only the public view, so a client judges a
 * move exactly as the server does. The result lacks the card that the move would uncover.
 */
export function judgeMove(view: View, seat: number, command: CardCommand): Move | Refusal {
  const layout = itemAt(view.seats, seat);
  switch (command.type) {
    case 'play':
      return judgePlay(view, layout, command);
    case 'move':
      return judgeShift(view, layout, command);
    case 'turn':
      return judgeTurn(view, layout);
  }
}

export const isLegal = (view: View, seat: number, command: CardCommand): boolean =>
  !isRefusal(judgeMove(view, seat, command));
