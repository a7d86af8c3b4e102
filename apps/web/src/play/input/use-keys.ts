import { type Card, cardOf, itemAt } from '@nertz/domain';
import { useEffect, useEffectEvent } from 'react';
import { bestOfPile, toFoundations, toPile } from '../../table/aim.js';
import type { PlayerHand } from './player-hand.js';

interface Keys {
  readonly hand: PlayerHand;
  readonly held: Card | null;
  readonly hold: (card: Card | null) => void;
  readonly vote: () => void;
}

function pressPile({ hand, held, hold }: Keys, pile: number, shift: boolean): void {
  const view = hand.view();
  const cards = itemAt(view.seats, hand.seat).work[pile]?.map(cardOf);
  if (cards === undefined) return;
  if (shift) {
    // Each press takes one card more.
    const depth = held === null ? -1 : cards.indexOf(held);
    return hold(cards.at(depth > 0 ? depth - 1 : -1) ?? null);
  }
  hold(null);
  if (held !== null) return hand.place(held, toPile(view, hand.seat, held, pile));
  const card = bestOfPile(view, hand.seat, pile);
  if (card !== undefined) hand.tap(card);
}

/** Whether the key is one of the table's. Digits go by position, since Shift changes what they print. */
function press(keys: Keys, { key, code, shiftKey }: KeyboardEvent): boolean {
  const { hand, held, hold, vote } = keys;
  const { nertz, waste } = itemAt(hand.view().seats, hand.seat);
  const take = (card: Card | null): void => {
    hold(shiftKey ? card : null);
    if (!shiftKey && card !== null) hand.tap(card);
  };
  const digit = /^(?:Digit|Numpad)([1-6])$/.exec(code)?.[1];
  const name = key.toLowerCase();
  if (digit !== undefined) pressPile(keys, Number(digit) - 1, shiftKey);
  else if (name === ' ' || name === 's') hand.turn();
  else if (name === 'q') take(nertz.top);
  else if (name === 'w') take(waste.top);
  else if (name === 'v') vote();
  else if (name === 'escape') hold(null);
  else if ((name === 'n' || name === 'enter') && nertz.count === 0) hand.send({ type: 'call' });
  else if (name === 'f' && held !== null) {
    hold(null);
    hand.place(held, toFoundations(hand.view(), hand.seat, held));
  } else return false;
  return true;
}

/** The table's shortcuts. A dialog keeps its own keys, and a focused control its Space and Enter. */
export function useKeys(keys: Keys): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
    const onControl = event.target instanceof Element && event.target.matches('button, a');
    if (onControl && (event.key === ' ' || event.key === 'Enter')) return;
    if (event.repeat ? event.key === ' ' : press(keys, event)) event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
