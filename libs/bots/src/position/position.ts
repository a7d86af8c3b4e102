import { type Code, CODES, isFaceCode, NONE, RANK_STEP, stepsBetween, topOf } from './codes.js';
import { isPlayable } from './spots.js';

/** Where a free card lies. A number is the index of a work pile. */
export type Source = 'nertz' | 'waste' | number;

/**
 * One seat's cards and the foundations, as numbers that change in place: far cheaper to play on than the domain's
 * state. It judges no move. `expert` looks ahead on it, and the report plays hands out on it.
 */
export class Position {
  /**
   * @param spots The foundations, which the positions of one table share.
   * @param stock The waste from the bottom up, then the stock from the top down. The first `turned` are the waste.
   */
  constructor(
    readonly spots: number[],
    readonly nertz: Code[],
    readonly work: Code[][],
    readonly stock: Code[],
    public turned: number,
  ) {}

  get waste(): Code {
    return this.turned === 0 ? NONE : (this.stock[this.turned - 1] ?? NONE);
  }

  copy(spots = this.spots.slice(), work = this.work.map((pile) => pile.slice())): Position {
    return new Position(spots, this.nertz.slice(), work, this.stock.slice(), this.turned);
  }

  plays(card: Code): boolean {
    return isPlayable(this.spots, card);
  }

  /** How many cards must reach a foundation before this one can. */
  playGap(card: Code): number {
    if (card === NONE) return Infinity;
    let gap = 0;
    while (!this.plays(card - gap * RANK_STEP)) gap++;
    return gap;
  }

  /** How many cards must be built on some work pile before this one can be. */
  buildGap(card: Code): number {
    let gap = Infinity;
    for (const pile of this.work) gap = Math.min(gap, stepsBetween(card, topOf(pile)));
    return gap;
  }

  /** Plays a free card to a foundation. A joker that stays undeclared opens no spot. */
  play(from: Source, card: Code): void {
    this.take(from);
    if (!isFaceCode(card)) return;
    const { spots } = this;
    const next = card + RANK_STEP;
    if (card >= RANK_STEP) spots[card] = (spots[card] ?? 0) - 1;
    if (next < CODES) spots[next] = (spots[next] ?? 0) + 1;
  }

  /** Puts a free card on one of the work piles, or under it. */
  build(from: Source, card: Code, pile: Code[], under: boolean): void {
    this.take(from);
    if (under) pile.unshift(card);
    else pile.push(card);
  }

  /** Moves the run that starts at `depth` from one work pile to another. */
  shift(from: Code[], depth: number, to: Code[]): void {
    for (let index = depth; index < from.length; index++) to.push(from[index] ?? NONE);
    while (from.length > depth) from.pop();
  }

  /** Turns the stock, or recycles the waste if the stock is empty. */
  turn(turnCount: number): void {
    const { length } = this.stock;
    this.turned = this.turned === length ? 0 : Math.min(this.turned + turnCount, length);
  }

  reset(): void {
    this.stock.push(...this.stock.splice(0, 1));
    this.turned = 0;
  }

  private take(from: Source): void {
    const { stock } = this;
    if (from === 'nertz') this.nertz.pop();
    else if (from === 'waste') {
      // Unlike `splice`, this allocates nothing.
      for (let index = this.turned--; index < stock.length; index++) stock[index - 1] = stock[index] ?? NONE;
      stock.pop();
    } else this.work[from]?.pop();
  }
}
