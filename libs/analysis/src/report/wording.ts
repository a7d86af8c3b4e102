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
import type { Miss } from './misses.js';

const RANK_NAMES = ['Ace', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'Jack', 'Queen', 'King'];
const SUIT_NAMES: Record<Suit, string> = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };

const named = (card: Card): string =>
  isJoker(card) ? 'the joker' : `the ${itemAt(RANK_NAMES, rankOf(card) - 1)} of ${SUIT_NAMES[suitOf(card)]}`;

function destination(choice: Choice, { work }: LayoutView): string {
  if (choice.type !== 'move') return 'to a foundation';
  const base = itemAt(work, choice.pile).at(choice.under ? 0 : -1);
  return base === undefined ? 'into the space' : `${choice.under ? 'under' : 'onto'} ${named(cardOf(base))}`;
}

function instead({ made, actions, taken }: Miss, layout: LayoutView): string {
  if (actions > 1)
    return taken ? `it waited for ${actions} other actions` : `it was left for ${actions} actions`;
  const choice = choiceOf(made);
  if (choice.type === 'turn') return 'the stock was turned instead';
  if (choice.type === 'call') return 'Nertz was called first';
  return `${named(choice.card)} went ${destination(choice, layout)} instead`;
}

/** What was missed, in words that suit the player and a watcher alike. */
export function explain(miss: Miss): Pick<KeyMoment, 'kind' | 'sentence'> {
  const { kind, card, better, made, before } = miss;
  const layout = itemAt(before.view.seats, made.seat);
  if (card === null) {
    const wait = miss.actions === 1 ? 'another action' : `${miss.actions} more actions`;
    return { kind, sentence: `The Nertz pile was empty, but play went on for ${wait} without a call.` };
  }
  const fillsSpace = made.type === 'CardMoved' && itemAt(layout.work, made.pile).length === 0;
  if (kind === 'nertz_card' && fillsSpace && made.from === 'waste') {
    const sentence = `A space was spent on ${named(made.card)} from the waste while ${named(card)} waited on the Nertz pile.`;
    return { kind: 'space', sentence };
  }
  const source = { nertz_card: 'the Nertz pile', turned_past: 'the waste' }[kind as string] ?? 'a work pile';
  const opensSpace = layout.work.some((pile) => pile[0] === card);
  const gain = kind !== 'work_piles' ? '' : opensSpace ? ' to open a space' : ' to free the card beneath';
  const could = `T${named(card).slice(1)} could have gone from ${source} ${destination(better, layout)}${gain}`;
  return { kind, sentence: `${could}, but ${instead(miss, layout)}.` };
}
