import { type Code, codeOf, NONE, type Random, seededRandom } from '@nertz/bots';
import {
  applyMove,
  type Card,
  isRefusal,
  itemAt,
  judgeMove,
  type MatchEvent,
  type State,
  type View,
} from '@nertz/domain';
import { choiceOf, isAction } from './actions.js';
import { timingSeeds } from './luck.js';
import type { Miss } from './misses.js';
import { type JudgedAction, ModelTable } from './model/model-table.js';
import { playOn } from './model/play-on.js';
import { Sample } from './sample.js';

const LONGEST_LINE = 6;

/** For each seat, the `seq` at which each card first showed on its waste. */
export type Sightings = readonly ReadonlyMap<Card, number>[];

export function sightingsIn(dealt: State, events: readonly MatchEvent[]): Sightings {
  const sightings = dealt.piles.map(() => new Map<Card, number>());
  for (const event of events) {
    const card = event.type === 'StockTurned' ? event.top : 'revealed' in event ? event.revealed : null;
    const seen = 'seat' in event ? sightings[event.seat] : undefined;
    if (card && seen?.has(card) === false) seen.set(card, event.seq);
  }
  return sightings;
}

/** The places in one seat's piles whose cards have never shown, and those cards in an order that tells nothing. */
interface Unseen {
  readonly nertzCount: number;
  readonly stockPlaces: readonly number[];
  readonly cards: Code[];
}

function unseenIn({ view, piles }: State, sightings: Sightings): Unseen[] {
  return piles.map(({ nertz, waste, stock }, seat) => {
    const turning = [...waste, ...stock.toReversed()];
    const hasShown = (card: Card): boolean => (itemAt(sightings, seat).get(card) ?? Infinity) <= view.seq;
    const stockPlaces = turning.flatMap((card, place) => (hasShown(card) ? [] : [place]));
    const covered = nertz.slice(0, -1);
    const cards = [...covered, ...turning.filter((card) => !hasShown(card))].map(codeOf);
    return { nertzCount: covered.length, stockPlaces, cards: cards.sort((one, other) => one - other) };
  });
}

function redeal(table: ModelTable, unseen: readonly Unseen[], random: Random): void {
  for (const [seat, { nertzCount, stockPlaces, cards }] of unseen.entries()) {
    const { nertz, stock } = itemAt(table.seats, seat).position;
    for (let index = 0; index < cards.length; index++) {
      const drawn = index + ((random() * (cards.length - index)) | 0);
      const card = cards[drawn] ?? NONE;
      cards[drawn] = cards[index] ?? NONE;
      cards[index] = card;
      if (index < nertzCount) nertz[index] = card;
      else stock[stockPlaces[index - nertzCount] ?? 0] = card;
    }
  }
}

/** Moves made one after another, each with the view before it. */
type Line = readonly { readonly judged: JudgedAction; readonly view: View }[];

function betterLine({ before: { view }, made, better }: Miss): Line {
  if (better.type === 'call') return [{ judged: { type: 'NertzCalled' }, view }];
  const move = judgeMove(view, made.seat, better);
  if (isRefusal(move)) throw new Error(`The better move at seq ${made.seq} is not legal: ${move.message}`);
  return [{ judged: move, view }];
}

/**
 * The move made and, after a shift between work piles, what the player went on to do with it, which the model
 * might not think of. A shift uncovers nothing, so the whole line could be foreseen.
 */
function madeLine({ before, made }: Miss, events: readonly MatchEvent[]): Line {
  const line: Line[number][] = [{ judged: made, view: before.view }];
  const later = events.filter(isAction).filter(({ seq, seat }) => seq > made.seq && seat === made.seat);
  for (const action of later.slice(0, LONGEST_LINE)) {
    const { judged, view } = itemAt(line, line.length - 1);
    const choice = choiceOf(action);
    if (judged.type !== 'CardMoved' || judged.from !== 'work' || choice.type === 'call') break;
    const after = applyMove(view, made.seat, judged);
    const move = judgeMove(after, made.seat, choice);
    if (isRefusal(move)) break;
    line.push({ judged: move, view: after });
  }
  return line;
}

/**
 * Measures one miss by pairs of rollouts. A pair shares its redeal and its timing. One makes the better move; the
 * other makes the player's, and goes on overlooking the card for as many actions as the player did.
 */
export class CostEstimator {
  /** How much the better move gained on the rivals, pair by pair. */
  gains = new Sample();
  private readonly table: ModelTable;
  private readonly unseen: Unseen[];
  private readonly better: Line;
  private readonly made: Line;
  private readonly random: Random;

  constructor(
    readonly miss: Miss,
    events: readonly MatchEvent[],
    sightings: Sightings,
    private readonly paces: readonly number[],
  ) {
    this.table = ModelTable.of(miss.before);
    this.unseen = unseenIn(miss.before, sightings);
    this.better = betterLine(miss);
    this.made = madeLine(miss, events);
    this.random = seededRandom(`${miss.made.seq} ${miss.card}`);
  }

  run(pairs: number): void {
    const { made, better, miss } = this;
    const overlooked = miss.card === null ? NONE : codeOf(miss.card);
    for (let pair = 0; pair < pairs; pair++) {
      redeal(this.table, this.unseen, this.random);
      const seeds = timingSeeds(this.paces, this.random);
      const lead = this.lead(made, overlooked, miss.actions - made.length, seeds);
      this.gains.add(this.lead(better, NONE, 0, seeds) - lead);
    }
  }

  private lead(line: Line, overlooked: Code, blindFor: number, seeds: readonly number[]): number {
    const { seat: index } = this.miss.made;
    const table = this.table.copy();
    const seat = itemAt(table.seats, index);
    for (const { judged, view } of line) table.follow(index, judged, view);
    seat.overlooked = overlooked;
    seat.blindFor = blindFor;
    playOn(table, { paces: this.paces, seeds, busy: { seat: index, moves: line.length } });
    return table.leadOf(index);
  }
}
