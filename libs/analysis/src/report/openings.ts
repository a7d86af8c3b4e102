import { buildOf, builds, type Choice, codeOf, spaceMoveOf } from '@nertz/bots';
import {
  type Card,
  cardOf,
  foundationFor,
  itemAt,
  type LaidCard,
  scoreHand,
  type View,
  type WorkPile,
} from '@nertz/domain';
import { isFace } from '../facts/chances.js';

/** Something that a seat could usefully do at once. */
export interface Opening {
  readonly kind: 'nertz_card' | 'turned_past' | 'foundation' | 'work_piles' | 'call';
  /** Null for the call. */
  readonly card: Card | null;
  readonly better: Choice;
  /** A Nertz card waits for a space, and this move makes one, at once or by taking a whole pile next. */
  readonly makesSpace: boolean;
}

/** The seat that would win the match if `seat` called now; null if it would go on. */
export function winnerOnCall(view: View, seat: number): number | null {
  const totals = scoreHand(view, seat).map(({ total }) => total);
  const best = Math.max(...totals);
  const ends = best >= view.rules.targetScore || view.hand >= view.rules.maxHands;
  return ends && totals.indexOf(best) === totals.lastIndexOf(best) ? totals.indexOf(best) : null;
}

/** Whether a build moves a whole work pile, or gives another pile a card to move onto. */
function leadsToSpace(choice: Choice, work: readonly WorkPile[]): boolean {
  if (choice.type !== 'move') return false;
  const { card } = choice;
  const holder = work.find((pile) => pile.includes(card));
  if (holder !== undefined) return holder[0] === card;
  return work.some(([bottom]) => builds(codeOf(bottom), codeOf(card)));
}

/** A seat's openings, from the cards that show and nothing else. */
export function openingsOf(view: View, seat: number): Opening[] {
  const { nertz, waste, work } = itemAt(view.seats, seat);
  const openings: Opening[] = [];
  const playOf = (card: LaidCard | undefined): Choice | null =>
    isFace(card) && foundationFor(view.foundations, card) !== null ? { type: 'play', card } : null;
  const wantsSpace = nertz.count > 0 && work.every((pile) => pile.length > 0);
  const add = (kind: Opening['kind'], card: Card | null, better: Choice | null): void => {
    if (better === null) return;
    const makesSpace = wantsSpace && kind !== 'nertz_card' && leadsToSpace(better, work);
    openings.push({ kind, card, better, makesSpace });
  };
  if (isFace(nertz.top)) {
    const card = nertz.top;
    add(
      'nertz_card',
      card,
      playOf(card) ?? buildOf(card, work) ?? spaceMoveOf(card, work, view.rules.slideUnder),
    );
  }
  if (isFace(waste.top)) add('turned_past', waste.top, playOf(waste.top) ?? buildOf(waste.top, work));
  for (const pile of work) {
    for (const [depth, laid] of pile.entries()) {
      if (!isFace(laid)) continue;
      const play = depth === pile.length - 1 ? playOf(laid) : null;
      add('foundation', cardOf(laid), play);
      if (play === null && (depth === 0 || playOf(pile[depth - 1])))
        add('work_piles', laid, buildOf(laid, work));
    }
  }
  if (nertz.count === 0 && (winnerOnCall(view, seat) ?? seat) === seat) add('call', null, { type: 'call' });
  return openings;
}

/** A play is another opening than a build of the same card, and may have shown later. Either clears a Nertz card. */
export const keyOf = ({ kind, card, better }: Opening): string =>
  kind === 'nertz_card' ? `${kind} ${card}` : `${kind} ${card} ${better.type}`;
