import {
  cardOf,
  declare,
  itemAt,
  type Move,
  type Rules,
  type State,
  topFace,
  type View,
} from '@nertz/domain';
import { type Code, codeOf, CODES, RANK_STEP, topOf, WILD } from './codes.js';
import { ModelSeat, NERTZ, WASTE } from './model-seat.js';

/** A move that the real rules have judged, or the call. */
export type Deed = Move | { readonly type: 'NertzCalled' };

/**
 * A hand as bare numbers, which plays out some hundred times faster than the real table. It only estimates:
 * it judges no move, and knows nothing of votes, lag or jokers declared again.
 */
export class ModelTable {
  /** How many cards have reached the foundations since the model was made. */
  landed = 0;
  caller = -1;

  /** @param wants How many foundations are waiting for each card. */
  private constructor(
    readonly rules: Rules,
    readonly seats: readonly ModelSeat[],
    private readonly wants: number[],
  ) {}

  static of({ view, piles }: Pick<State, 'view' | 'piles'>): ModelTable {
    const wants = Array.from({ length: CODES }, () => 0);
    for (const face of view.foundations.map(topFace)) {
      const next = face === null ? WILD : codeOf(face) + RANK_STEP;
      wants[next] = itemAt(wants, next) + 1;
    }
    const seats = view.seats.map(({ work, played }, seat) => {
      const { nertz, waste, stock } = itemAt(piles, seat);
      const turning = [...waste, ...stock.toReversed()].map(codeOf);
      const laid = work.map((pile) => pile.map(codeOf));
      return new ModelSeat(nertz.map(codeOf), laid, turning, waste.length, played);
    });
    return new ModelTable(view.rules, seats, wants);
  }

  copy(): ModelTable {
    const seats = this.seats.map((seat) => seat.copy());
    return new ModelTable(this.rules, seats, this.wants.slice());
  }

  plays(card: Code): boolean {
    return card < RANK_STEP || card === WILD || (this.wants[card] ?? 0) > 0;
  }

  play(seat: ModelSeat, from: number, card: Code): void {
    seat.take(from);
    seat.played++;
    this.landed++;
    // A joker opens the way for the Nertz card if it can, and otherwise opens nothing.
    const face = card === WILD ? topOf(seat.nertz) - RANK_STEP : card;
    if (face < 0 || face >= WILD - RANK_STEP || !this.plays(face)) return;
    if (face >= RANK_STEP) this.wants[face] = (this.wants[face] ?? 0) - 1;
    this.wants[face + RANK_STEP] = (this.wants[face + RANK_STEP] ?? 0) + 1;
  }

  /** @param view The real table, just before the deed. */
  follow(index: number, deed: Deed, view: View): void {
    const seat = itemAt(this.seats, index);
    if (deed.type === 'NertzCalled') this.caller = index;
    else if (deed.type === 'StockTurned' || deed.type === 'StockRecycled') seat.turn(this.rules.turnCount);
    else {
      const card = codeOf(declare(deed.card, deed.as));
      const from = deed.fromPile ?? (deed.from === 'nertz' ? NERTZ : WASTE);
      if (deed.type === 'CardPlayed') return this.play(seat, from, card);
      const pile = itemAt(seat.work, deed.pile);
      if (from < 0) return seat.build(from, card, pile, deed.under ?? false);
      const depth = itemAt(itemAt(view.seats, index).work, from).map(cardOf).indexOf(deed.card);
      itemAt(seat.work, from)[depth] = card;
      seat.shift(itemAt(seat.work, from), depth, pile);
    }
  }

  pointsOf(index: number): number {
    const { played, nertz } = itemAt(this.seats, index);
    const { penaltyPerCard, callBonus } = this.rules;
    return played - penaltyPerCard * nertz.length + (index === this.caller ? callBonus : 0);
  }

  /** The seat's points less the mean of its rivals'. */
  leadOf(index: number): number {
    let rivals = 0;
    for (let other = 0; other < this.seats.length; other++)
      if (other !== index) rivals += this.pointsOf(other);
    return this.pointsOf(index) - rivals / (this.seats.length - 1);
  }
}
