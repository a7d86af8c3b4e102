import { type Code, NONE } from './codes.js';

/** Where a card comes from, beside the index of a work pile. */
export const NERTZ = -1;
export const WASTE = -2;

/** One seat's cards, as numbers that change in place. */
export class ModelSeat {
  /** Turns of the stock since the seat last made progress. */
  fruitless = 0;
  /** A whole pass has given nothing. A reset does not change that. */
  stalled = false;
  /** The count of the table's foundation cards when the Nertz and work piles last offered nothing. */
  quietAt = -1;
  /** A card that the seat overlooks for its next `blindFor` actions; `NONE` for the call. */
  overlooked: Code = NONE;
  blindFor = 0;

  /** @param stock The waste from the bottom up, then the stock from the top down. The first `turned` are the waste. */
  constructor(
    readonly nertz: Code[],
    readonly work: Code[][],
    readonly stock: Code[],
    public turned: number,
    public played: number,
  ) {}

  get waste(): Code {
    return this.turned === 0 ? NONE : (this.stock[this.turned - 1] ?? NONE);
  }

  copy(): ModelSeat {
    const work = this.work.map((pile) => pile.slice());
    return new ModelSeat(this.nertz.slice(), work, this.stock.slice(), this.turned, this.played);
  }

  /** Takes away a free card, which is then bound to make progress. */
  take(from: number): void {
    const { stock } = this;
    if (from === NERTZ) this.nertz.pop();
    else if (from === WASTE) {
      for (let index = this.turned--; index < stock.length; index++) stock[index - 1] = stock[index] ?? NONE;
      stock.pop();
    } else this.work[from]?.pop();
    this.fruitless = 0;
    this.stalled = false;
    this.quietAt = -1;
  }

  build(from: number, card: Code, pile: Code[], under: boolean): void {
    this.take(from);
    if (under) pile.unshift(card);
    else pile.push(card);
  }

  shift(from: Code[], depth: number, to: Code[]): void {
    for (let index = depth; index < from.length; index++) to.push(from[index] ?? NONE);
    while (from.length > depth) from.pop();
    this.quietAt = -1;
  }

  turn(turnCount: number): void {
    const { length } = this.stock;
    const next = this.turned + turnCount;
    this.turned = this.turned === length ? 0 : next < length ? next : length;
    this.fruitless++;
    this.stalled ||= this.wantsReset(turnCount);
  }

  wantsReset(turnCount: number): boolean {
    return (this.fruitless - 2) * turnCount >= this.stock.length;
  }

  reset(): void {
    this.stock.push(...this.stock.splice(0, 1));
    this.turned = 0;
    this.fruitless = 0;
  }
}
