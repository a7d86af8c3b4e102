import {
  type Face,
  fitsOnPile,
  foundationFor,
  isJoker,
  itemAt,
  type LaidCard,
  type View,
} from '@nertz/domain';

const LATE_AFTER_MS = 3000;
const LATE_AFTER_ACTIONS = 3;

/** A moment of one player's hand, by their time of play and by their actions so far. */
export interface Moment {
  readonly ms: number;
  readonly actions: number;
}

/** A card that has had somewhere to go since some moment. */
export interface Chance extends Moment {
  readonly card: Face;
  /** Someone else's move opened it, so the player may have been looking elsewhere. */
  readonly byOther: boolean;
}

export const waitOf = (chance: Chance, now: Moment): number => Math.max(0, now.ms - chance.ms);

export const isLate = (chance: Chance, now: Moment): boolean =>
  waitOf(chance, now) >= LATE_AFTER_MS || now.actions - chance.actions >= LATE_AFTER_ACTIONS;

// A joker fits anywhere at any time, so keeping one is a choice and never a lapse.
export const isFace = (card: LaidCard | null | undefined): card is Face =>
  typeof card === 'string' && !isJoker(card);

/** The seat's free cards that a foundation would take. */
export function playableCards(view: View, seat: number): Face[] {
  const { nertz, waste, work } = itemAt(view.seats, seat);
  return [nertz.top, waste.top, ...work.map((pile) => pile.at(-1))]
    .filter(isFace)
    .filter((card) => foundationFor(view.foundations, card) !== null);
}

/** The seat's Nertz card, if one move would take it to a foundation or a work pile. */
export function movableNertzCards(view: View, seat: number): Face[] {
  const { nertz, work } = itemAt(view.seats, seat);
  const card = nertz.top;
  if (!isFace(card)) return [];
  const fits = foundationFor(view.foundations, card) !== null || work.some((pile) => fitsOnPile(pile, card));
  return fits ? [card] : [];
}

/** The chances of one kind that stand open. */
export class OpenChances {
  private open: Chance[] = [];

  find(card: LaidCard | null): Chance | undefined {
    return this.open.find((chance) => chance.card === card);
  }

  take(card: LaidCard): Chance | undefined {
    const taken = this.find(card);
    this.open = this.open.filter((chance) => chance !== taken);
    return taken;
  }

  /** Makes `cards` the open ones, and returns the chances that have thereby gone untaken. */
  update(cards: readonly Face[], now: Moment, byOther: boolean): Chance[] {
    const gone = this.open.filter(({ card }) => !cards.includes(card));
    this.open = cards.map((card) => this.find(card) ?? { ...now, card, byOther });
    return gone;
  }
}
