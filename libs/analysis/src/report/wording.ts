import type { Choice } from '@nertz/bots';
import {
  type Card,
  cardOf,
  isJoker,
  itemAt,
  type LayoutView,
  rankOf,
  type Suit,
  suitOf,
} from '@nertz/domain';
import type { KeyMoment } from '@nertz/protocol';
import { choiceOf } from './actions.js';
import { type Miss, spendsSpace } from './misses.js';
import type { Opening } from './openings.js';
import type { Wait } from './waits.js';

const RANK_NAMES = ['Ace', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'Jack', 'Queen', 'King'];
const SUIT_NAMES: Record<Suit, string> = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };

export const named = (card: Card): string =>
  isJoker(card) ? 'the joker' : `the ${itemAt(RANK_NAMES, rankOf(card) - 1)} of ${SUIT_NAMES[suitOf(card)]}`;

export function destination(choice: Choice, { work }: LayoutView): string {
  if (choice.type !== 'move') return 'to a foundation';
  const base = itemAt(work, choice.pile).at(choice.under ? 0 : -1);
  return base === undefined ? 'into the space' : `${choice.under ? 'under' : 'onto'} ${named(cardOf(base))}`;
}

function instead({ made, actions, end }: Miss, layout: LayoutView): string {
  if (actions > 1)
    return end === 'taken' ? `it waited for ${actions} other actions` : `it was left for ${actions} actions`;
  const choice = choiceOf(made);
  if (choice.type === 'turn') return 'the stock was turned instead';
  if (choice.type === 'call') return 'Nertz was called first';
  return `${named(choice.card)} went ${destination(choice, layout)} instead`;
}

function purposeOf({ kind, card, makesSpace }: Opening, { work }: LayoutView): string {
  if (kind === 'turned_past') return makesSpace ? ' to take another pile and open a space' : '';
  if (kind !== 'work_piles') return '';
  return work.some((pile) => pile[0] === card) ? ' to open a space' : ' to free the card beneath';
}

function couldHave(opening: Opening, card: Card, layout: LayoutView): string {
  const { kind, better } = opening;
  const source = { nertz_card: 'the Nertz pile', turned_past: 'the waste' }[kind as string] ?? 'a work pile';
  const move = `from ${source} ${destination(better, layout)}${purposeOf(opening, layout)}`;
  return `T${named(card).slice(1)} could have gone ${move}`;
}

/** What was missed, in words that suit the player and a watcher alike. */
export function explain(miss: Miss): Pick<KeyMoment, 'kind' | 'leak' | 'sentence'> {
  const { kind, card, made, before, makesSpace } = miss;
  const layout = itemAt(before.view.seats, made.seat);
  const leak = makesSpace ? 'space_not_made' : kind;
  if (card === null) {
    const wait = miss.actions === 1 ? 'another action' : `${miss.actions} more actions`;
    return { kind, leak, sentence: `The Nertz pile was empty, but play went on for ${wait} without a call.` };
  }
  if ('card' in made && spendsSpace(miss, made, before)) {
    const sentence = `A space was spent on ${named(made.card)} from the waste while ${named(card)} waited on the Nertz pile.`;
    return { kind: 'space', leak: 'space', sentence };
  }
  return { kind, leak, sentence: `${couldHave(miss, card, layout)}, but ${instead(miss, layout)}.` };
}

export function explainWait({ opening, before, seat, ms }: Wait): string {
  const wait = `${(ms / 1000).toFixed(1)} seconds went by`;
  if (opening.card === null) return `The Nertz pile was empty, but ${wait} without a call.`;
  return `${couldHave(opening, opening.card, itemAt(before.view.seats, seat))}, but ${wait} without a move.`;
}
