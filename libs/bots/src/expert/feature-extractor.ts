import { isJoker, itemAt, type SeatView } from '@nertz/domain';
import type { Situation } from '../strategy.js';
import {
  builds,
  type Code,
  codeOf,
  CODES,
  heightOf,
  isFaceCode,
  NONE,
  RANK_STEP,
  topOf,
} from '../position/codes.js';
import type { Position } from '../position/position.js';
import { knownPosition, type Line, positionAfter } from './lines.js';
import { type Features, nearness, positionFeatures, visibility } from './position-features.js';

interface Rival {
  readonly seat: SeatView;
  readonly nertz: Code;
  readonly waste: Code;
  readonly work: readonly (readonly Code[])[];
  readonly stock: readonly Code[];
  /** How soon each card of `stock` will show. */
  readonly showing: readonly number[];
  /** Which of its cards are on the foundations. */
  readonly gone: readonly boolean[];
}

/** How many of the bot's actions have gone by since its seat, and since any rival, last made progress. */
export interface Lull {
  readonly own: number;
  readonly rivals: number;
}

const count = (condition: boolean): number => (condition ? 1 : 0);

const takes = (work: Rival['work'], code: Code): boolean => work.some((pile) => builds(code, topOf(pile)));

/** Sums the discounts of a rival's stock cards that will show and that pass a test. */
const coming = ({ stock, showing }: Rival, test: (code: Code) => boolean): number =>
  showing.reduce(
    (total, weight, index) => (weight > 0 && test(itemAt(stock, index)) ? total + weight : total),
    0,
  );

/** One look at the table, from which each option is described to the network. */
export class FeatureExtractor {
  private readonly position: Position;
  private readonly own: SeatView;
  private readonly rivals: readonly Rival[];
  private readonly unseen: Code[] = [];

  constructor(private readonly situation: Situation) {
    const { view, seat, knownStocks } = situation;
    this.position = knownPosition(situation);
    this.own = itemAt(view.seats, seat);
    const gone = view.seats.map(() => Array<boolean>(CODES).fill(false));
    for (const { cards } of view.foundations) {
      for (const laid of cards) if (!isJoker(laid.card)) itemAt(gone, laid.seat)[codeOf(laid.card)] = true;
    }
    this.rivals = view.seats.flatMap((other, index) => {
      if (index === seat) return [];
      const stock = itemAt(knownStocks, index).map(codeOf);
      return {
        seat: other,
        nertz: codeOf(other.nertz.top),
        waste: codeOf(other.waste.top),
        work: other.work.map((pile) => pile.map(codeOf)),
        stock,
        showing: visibility(stock, other.waste.count, view.rules.turnCount),
        gone: itemAt(gone, index),
      };
    });
    const seen = itemAt(gone, seat);
    const { nertz, stock, work } = this.position;
    for (const codes of [nertz, stock, ...work])
      for (const code of codes) if (isFaceCode(code)) seen[code] = true;
    for (let code = 0; code < CODES; code++) if (!seen[code]) this.unseen.push(code);
  }

  /** What holds whichever option is taken. */
  context(lull: Lull): Features {
    const { own, rivals, position } = this;
    const { rules } = this.situation.view;
    const ownNertz = topOf(position.nertz);
    const fewest = Math.min(...rivals.map(({ seat }) => seat.nertz.count));
    return {
      always: 1,
      nertzCount: own.nertz.count / 13,
      nertzNearlyOut: nearness(own.nertz.count),
      nertzOut: count(own.nertz.count === 0),
      nertzHeight: isFaceCode(ownNertz) ? heightOf(ownNertz) / 12 : 0,
      played: own.played / 26,
      stockSize: position.stock.length / 35,
      passDone: position.turned / Math.max(position.stock.length, 1),
      lull: Math.min(lull.own, 20) / 10,
      crowd: 1 - 1 / rivals.length,
      rivalLull: Math.min(lull.rivals, 20) / 10,
      rivalNertzCount: this.amongRivals(({ seat }) => seat.nertz.count / 13),
      rivalNearlyOut: nearness(fewest),
      rivalPlayed: this.amongRivals(({ seat }) => seat.played / 26),
      rivalStockSize: this.amongRivals(({ seat }) => (seat.stock.count + seat.waste.count) / 35),
      rivalVoted: this.amongRivals(({ seat }) => count(seat.players.some(({ vote }) => vote))),
      rivalNearPlay: this.amongRivals(({ nertz }) => nearness(position.playGap(nertz))),
      rivalCanMove: this.amongRivals(({ nertz, work }) =>
        count(takes(work, nertz) || work.some((pile) => pile.length === 0)),
      ),
      rivalComingPlays: this.amongRivals((rival) => coming(rival, (code) => position.plays(code)) / 2),
      rivalComingUnseen: this.amongRivals((rival) => coming(rival, (code) => code === NONE) / 4),
      rivalComingBuilds: this.amongRivals((rival) => coming(rival, (code) => takes(rival.work, code)) / 2),
      rivalWorkPlays: this.amongRivals(
        ({ work }) => work.filter((pile) => position.plays(topOf(pile))).length / 2,
      ),
      shortTurns: (3 - rules.turnCount) / 2,
      penalty: (rules.penaltyPerCard - 2) / 2,
      bonus: Math.min(rules.callBonus, 20) / 10,
      extraPiles: (rules.workPiles - 4) / 2,
    };
  }

  /** Describes making no move but a turn of the stock. */
  turning(): Features[] {
    return [{ turn: 1 }, ...this.featuresOf(this.position)];
  }

  describe(line: Line): Features[] {
    const { route, from, goal } = line;
    const code = codeOf(goal.as ?? goal.card);
    const { stock, turned } = this.position;
    const move = {
      shifts: route.steps / 2,
      height: heightOf(code) / 12,
      joker: count(isJoker(goal.card)),
      // Cards taken from late in the stock leave the next pass almost as it was.
      stockShifted: from === 'waste' ? 1 - turned / stock.length : 0,
      nertzPlay: count(goal.type === 'play' && from === 'nertz'),
      wastePlay: count(goal.type === 'play' && from === 'waste'),
      workPlay: count(goal.type === 'play' && typeof from === 'number'),
      nertzMove: count(goal.type === 'move' && from === 'nertz'),
      wasteMove: count(goal.type === 'move' && from === 'waste'),
      fillsSpace: count(goal.type === 'move' && itemAt(route.work, goal.pile).length === 0),
      movesPlayable: count(goal.type === 'move' && this.position.plays(code)),
    };
    const outcome = this.featuresOf(positionAfter(this.position, line));
    return goal.type === 'play' ? [move, this.contest(code), ...outcome] : [move, ...outcome];
  }

  private featuresOf(position: Position): Features[] {
    return positionFeatures(position, this.unseen, this.situation.view.rules.turnCount);
  }

  /** Whom a play shuts out of its spot, and for whom it opens the next. */
  private contest(code: Code): Features {
    const { position } = this;
    const next = code + RANK_STEP;
    const scarce = heightOf(code) === 0 ? 0 : 1 / itemAt(position.spots, code);
    const opens = next < CODES ? nearness(2 * itemAt(position.spots, next)) : 0;
    const feeds = (card: Code): number => {
      const gap = (card - next) / RANK_STEP;
      return isFaceCode(card) && Number.isInteger(gap) && gap >= 0 && gap < position.playGap(card)
        ? nearness(gap)
        : 0;
    };
    const onTop = ({ work }: Rival, card: Code): number => count(work.some((pile) => topOf(pile) === card));
    return {
      ace: count(heightOf(code) === 0),
      scarce,
      spotWanted: scarce * this.amongRivals(({ gone }) => count(!gone[code])),
      blocksNertz: scarce * Math.max(...this.rivals.map(({ nertz }) => count(nertz === code))),
      blocksFree:
        scarce * Math.max(...this.rivals.map((rival) => onTop(rival, code) || count(rival.waste === code))),
      feedsNertz: this.amongRivals(({ nertz }) => count(feeds(nertz) === 1)),
      nearsNertz: this.amongRivals(({ nertz }) => feeds(nertz)),
      feedsWork: opens * this.amongRivals((rival) => onTop(rival, next)),
      feedsSpace: this.amongRivals(({ work }) =>
        Math.max(...work.map((pile) => (pile.length === 1 ? feeds(topOf(pile)) : 0))),
      ),
      feedsWaste: opens * this.amongRivals(({ waste }) => count(waste === next)),
      feedsUnplayed: opens * this.amongRivals(({ gone }) => count(!gone[next])),
      feedsComing: opens * this.amongRivals((rival) => coming(rival, (card) => card === next)),
      blocksComing: scarce * this.amongRivals((rival) => coming(rival, (card) => card === code)),
      feedsOwnUnseen: opens * count(this.unseen.includes(next)),
      feedsOwnStock: opens * count(position.stock.includes(next)),
    };
  }

  private amongRivals(measure: (rival: Rival) => number): number {
    let total = 0;
    for (const rival of this.rivals) total += measure(rival);
    return total / this.rivals.length;
  }
}
