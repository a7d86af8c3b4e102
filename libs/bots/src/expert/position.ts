import { cardOf, itemAt } from '@nertz/domain';
import type { Work } from '../levels/arrangements.js';
import type { Situation } from '../strategy.js';
import {
  type Code,
  codeOf,
  CODES,
  heightOf,
  isFaceCode,
  RANK_STEP,
  stepsBetween,
  UNSEEN,
  WILD,
} from '../levels/codes.js';
import { wantsOf } from '../levels/wants.js';
import type { Line } from './lines.js';

const encode = (work: Work): Code[][] => work.map((pile) => pile.map(codeOf));

export const topOf = (pile: readonly Code[]): Code =>
  pile.length > 0 ? itemAt(pile, pile.length - 1) : UNSEEN;

/** A seat's cards as far as it knows them, and what the foundations want, in a form that is cheap to play on. */
export class Position {
  private constructor(
    /** How many foundations are waiting for each card. An Ace needs none. */
    readonly wants: number[],
    readonly work: Code[][],
    public nertz: Code,
    /** The waste, then the stock, in turning order. */
    readonly stock: Code[],
    public turned: number,
  ) {}

  static of({ view, seat, knownStocks }: Situation): Position {
    const { nertz, work, waste } = itemAt(view.seats, seat);
    const wants = [...wantsOf(view.foundations)];
    return new Position(
      wants,
      encode(work),
      codeOf(nertz.top),
      itemAt(knownStocks, seat).map(codeOf),
      waste.count,
    );
  }

  get waste(): Code {
    return this.turned > 0 ? itemAt(this.stock, this.turned - 1) : UNSEEN;
  }

  copy(work = this.work.map((pile) => pile.slice())): Position {
    return new Position(this.wants.slice(), work, this.nertz, this.stock.slice(), this.turned);
  }

  after({ route, from, goal }: Line): Position {
    const next = this.copy(encode(route.work));
    const code = codeOf(goal.as ?? cardOf(goal.card));
    next.take(from);
    if (goal.type === 'play') next.land(code);
    else if (goal.under) itemAt(next.work, goal.pile).unshift(code);
    else itemAt(next.work, goal.pile).push(code);
    return next;
  }

  take(from: Line['from']): void {
    if (from === 'nertz') this.nertz = UNSEEN;
    else if (from === 'waste') this.stock.splice(--this.turned, 1);
    else itemAt(this.work, from).pop();
  }

  land(code: Code): void {
    if (!isFaceCode(code)) return;
    const next = code + RANK_STEP;
    if (heightOf(code) > 0) this.wants[code] = itemAt(this.wants, code) - 1;
    if (next < CODES) this.wants[next] = itemAt(this.wants, next) + 1;
  }

  spotsFor(code: Code): number {
    return isFaceCode(code) ? itemAt(this.wants, code) : 0;
  }

  plays(code: Code): boolean {
    return code === WILD || heightOf(code) === 0 || this.spotsFor(code) > 0;
  }

  /** How many cards must reach a foundation before this one can. */
  playGap(code: Code): number {
    if (code === UNSEEN) return Infinity;
    let gap = 0;
    while (!this.plays(code - gap * RANK_STEP)) gap++;
    return gap;
  }

  /** How many cards must be built on some work pile before this one can be. */
  buildGap(code: Code): number {
    let gap = Infinity;
    for (const pile of this.work) gap = Math.min(gap, stepsBetween(code, topOf(pile)));
    return gap;
  }
}
