import type { Foundation, View } from '@nertz/domain';

interface UnnoticedCard {
  readonly foundation: number;
  readonly noticedAt: number;
}

/** Hides other players' foundation cards from a bot until it has had time to notice them. */
export class UnnoticedCards {
  private cards: UnnoticedCard[] = [];

  /** When the next card will be noticed; Infinity if there is none. */
  get nextAt(): number {
    return Math.min(...this.cards.map(({ noticedAt }) => noticedAt));
  }

  add(foundation: number, noticedAt: number): void {
    this.cards.push({ foundation, noticedAt });
  }

  /** Takes in one foundation as it really is, or all of them. */
  look(foundation?: number): void {
    if (this.cards.length === 0) return;
    this.cards = this.cards.filter((card) => card.foundation !== (foundation ?? card.foundation));
  }

  perceive(view: View, now: number): View {
    if (this.cards.length > 0) this.cards = this.cards.filter(({ noticedAt }) => noticedAt > now);
    if (this.cards.length === 0) return view;
    const foundations: Foundation[] = [...view.foundations];
    for (const { foundation } of this.cards.toReversed()) {
      const cards = foundations[foundation]?.cards ?? [];
      if (cards.length > 1) foundations[foundation] = { closed: false, cards: cards.slice(0, -1) };
      // Only the newest foundation can be left out, or the others' indexes would shift.
      else if (foundation === foundations.length - 1) foundations.pop();
    }
    return { ...view, foundations };
  }
}
