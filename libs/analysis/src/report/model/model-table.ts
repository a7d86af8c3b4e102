import {
  type Code,
  codeOf,
  isFaceCode,
  Position,
  RANK_STEP,
  type Source,
  spotsOf,
  topOf,
  WILD,
} from '@nertz/bots';
import { cardOf, declare, itemAt, type Move, type Rules, type State, type View } from '@nertz/domain';
import { ModelSeat } from './model-seat.js';

/** A joker opens the way for the Nertz card if it can, and otherwise stays undeclared. */
function jokerFace(position: Position, from: Source): Code {
  const nertz = from === 'nertz' ? position.nertz.slice(0, -1) : position.nertz;
  const below = topOf(nertz) - RANK_STEP;
  return isFaceCode(below) && position.plays(below) ? below : WILD;
}

/** A move that the real rules have judged, or the call. */
export type JudgedAction = Move | { readonly type: 'NertzCalled' };

/**
 * A hand as bare numbers, which plays out some hundred times faster than the real table. It only estimates:
 * it knows nothing of votes or lag, and its bot never declares a joker again.
 */
export class ModelTable {
  /** How many cards have reached the foundations since the model was made. */
  landed = 0;
  caller = -1;

  private constructor(
    readonly rules: Rules,
    readonly seats: readonly ModelSeat[],
    private readonly spots: number[],
  ) {}

  static of({ view, piles }: Pick<State, 'view' | 'piles'>): ModelTable {
    const spots = [...spotsOf(view.foundations)];
    const seats = view.seats.map(({ work, played }, seat) => {
      const { nertz, waste, stock } = itemAt(piles, seat);
      const turning = [...waste, ...stock.toReversed()].map(codeOf);
      const laid = work.map((pile) => pile.map(codeOf));
      return new ModelSeat(new Position(spots, nertz.map(codeOf), laid, turning, waste.length), played);
    });
    return new ModelTable(view.rules, seats, spots);
  }

  copy(): ModelTable {
    const spots = this.spots.slice();
    const seats = this.seats.map(({ position, played }) => new ModelSeat(position.copy(spots), played));
    return new ModelTable(this.rules, seats, spots);
  }

  play(seat: ModelSeat, from: Source, card: Code): void {
    seat.play(from, card === WILD ? jokerFace(seat.position, from) : card);
    this.landed++;
  }

  /** @param view The real table, just before the action. */
  follow(index: number, action: JudgedAction, view: View): void {
    const seat = itemAt(this.seats, index);
    if (action.type === 'NertzCalled') this.caller = index;
    else if (action.type === 'StockTurned' || action.type === 'StockRecycled')
      seat.turn(this.rules.turnCount);
    else {
      const card = codeOf(declare(action.card, action.as));
      const from = action.fromPile ?? (action.from === 'nertz' ? 'nertz' : 'waste');
      if (action.type === 'CardPlayed') return this.play(seat, from, card);
      const { work } = seat.position;
      const pile = itemAt(work, action.pile);
      if (typeof from === 'string') return seat.build(from, card, pile, action.under ?? false);
      const depth = itemAt(itemAt(view.seats, index).work, from).map(cardOf).indexOf(action.card);
      itemAt(work, from)[depth] = card;
      seat.shift(itemAt(work, from), depth, pile);
    }
  }

  pointsOf(index: number): number {
    const { played, position } = itemAt(this.seats, index);
    const { penaltyPerCard, callBonus } = this.rules;
    return played - penaltyPerCard * position.nertz.length + (index === this.caller ? callBonus : 0);
  }

  /** The seat's points less the mean of its rivals'. */
  leadOf(index: number): number {
    let rivals = 0;
    for (let other = 0; other < this.seats.length; other++)
      if (other !== index) rivals += this.pointsOf(other);
    return this.pointsOf(index) - rivals / (this.seats.length - 1);
  }
}
