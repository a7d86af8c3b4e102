import type { Foundation, View } from '@nertz/domain';

interface Unnoticed {
  readonly foundation: number;
  readonly noticedAt: number;
}

/** Hides other players' foundation cards from a bot until it has had time to notice them. */
export class Attention {
  private unnoticed: Unnoticed[] = [];

  /** When the next card will be noticed; Infinity if there is none. */
  get nextAt(): number {
    return Math.min(...this.unnoticed.map(({ noticedAt }) => noticedAt));
  }

  add(foundation: number, noticedAt: number): void {
    this.unnoticed.push({ foundation, noticedAt });
  }

  /** Takes in one foundation as it really is, or all of them. */
  look(foundation?: number): void {
    if (this.unnoticed.length === 0) return;
    this.unnoticed = this.unnoticed.filter((card) => card.foundation !== (foundation ?? card.foundation));
  }

  perceive(view: View, now: number): View {
    if (this.unnoticed.length > 0) this.unnoticed = this.unnoticed.filter(({ noticedAt }) => noticedAt > now);
    if (this.unnoticed.length === 0) return view;
    const foundations: Foundation[] = [...view.foundations];
    for (const { foundation } of this.unnoticed.toReversed()) {
      const cards = foundations[foundation]?.cards ?? [];
      if (cards.length > 1) foundations[foundation] = { closed: false, cards: cards.slice(0, -1) };
      // Only the newest foundation can be left out, or the others' indexes would shift.
      else if (foundation === foundations.length - 1) foundations.pop();
    }
    return { ...view, foundations };
  }
}
