import { type Card, cardOf, itemAt } from '@nertz/domain';
import { useEffect, useEffectEvent } from 'react';
import { bestOfPile, toFoundations, toPile } from '../../table/targets.js';
import type { PlayerActions } from './use-player-actions.js';

interface Keys {
  readonly actions: PlayerActions;
  readonly held: Card | null;
  readonly hold: (card: Card | null) => void;
  readonly vote: () => void;
}

function pressPile({ actions, held, hold }: Keys, pile: number, shift: boolean): void {
  const view = actions.view();
  const cards = itemAt(view.seats, actions.seat).work[pile]?.map(cardOf);
  if (cards === undefined) return;
  if (shift) {
    // Each press takes one card more.
    const depth = held === null ? -1 : cards.indexOf(held);
    return hold(cards.at(depth > 0 ? depth - 1 : -1) ?? null);
  }
  hold(null);
  if (held !== null) return actions.place(held, toPile(view, actions.seat, held, pile));
  const card = bestOfPile(view, actions.seat, pile);
  if (card !== undefined) actions.tap(card);
}

/** Whether the key is one of the table's. Digits go by position, since Shift changes what they print. */
function press(keys: Keys, { key, code, shiftKey }: KeyboardEvent): boolean {
  const { actions, held, hold, vote } = keys;
  const { nertz, waste } = itemAt(actions.view().seats, actions.seat);
  const take = (card: Card | null): void => {
    hold(shiftKey ? card : null);
    if (!shiftKey && card !== null) actions.tap(card);
  };
  const digit = /^(?:Digit|Numpad)([1-6])$/.exec(code)?.[1];
  const name = key.toLowerCase();
  if (digit !== undefined) pressPile(keys, Number(digit) - 1, shiftKey);
  else if (name === ' ' || name === 's') actions.turn();
  else if (name === 'q') take(nertz.top);
  else if (name === 'w') take(waste.top);
  else if (name === 'v') vote();
  else if (name === 'escape') hold(null);
  else if ((name === 'n' || name === 'enter') && nertz.count === 0) actions.send({ type: 'call' });
  else if (name === 'f' && held !== null) {
    hold(null);
    actions.place(held, toFoundations(actions.view(), actions.seat, held));
  } else return false;
  return true;
}

/** The table's shortcuts. A dialog keeps its own keys, a focused control its Enter, and a focused pile its Space. */
export function useKeys(keys: Keys): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
    const keeps = event.key === ' ' ? '.pile-buttons button' : event.key === 'Enter' ? 'button, a' : null;
    if (keeps !== null && event.target instanceof Element && event.target.matches(keeps)) {
      // A browser presses the focused button again for each repeat of a held Enter.
      if (event.repeat) event.preventDefault();
      return;
    }
    if (event.repeat ? event.key === ' ' : press(keys, event)) event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
