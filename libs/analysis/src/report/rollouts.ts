import { type Choice, type Code, codeOf, NONE, type Random, seededRandom } from '@nertz/bots';
import {
  type Card,
  isRefusal,
  itemAt,
  judgeMove,
  type MatchEvent,
  type State,
  type View,
} from '@nertz/domain';
import { timingSeeds } from './luck.js';
import { type JudgedAction, ModelTable } from './model/model-table.js';
import { playOn, type Timing } from './model/play-on.js';
import { pacesKept } from './pace.js';
import { pacingOf } from './parts.js';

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

/** In milliseconds. */
export type Pacing = Omit<Timing, 'seeds' | 'busy'>;

/** What the rollouts from any position of a hand need to know of that hand. */
export interface HandContext {
  readonly sightings: Sightings;
  readonly pacing: Pacing;
}

export const contextOf = (dealt: State, events: readonly MatchEvent[]): HandContext => ({
  sightings: sightingsIn(dealt, events),
  pacing: pacingOf(pacesKept(dealt, events)),
});

/** Moves made one after another, each with the view before it. */
export type Line = readonly { readonly judged: JudgedAction; readonly view: View }[];

/** The line of one legal choice. */
export function lineOf(view: View, seat: number, choice: Choice): Line {
  if (choice.type === 'call') return [{ judged: { type: 'NertzCalled' }, view }];
  const move = judgeMove(view, seat, choice);
  if (isRefusal(move)) throw new Error(`The choice after seq ${view.seq} is not legal: ${move.message}`);
  return [{ judged: move, view }];
}

/** How a seat begins a rollout, before the model plays on for it. */
export interface Plan {
  readonly line: Line;
  /** A card that it overlooks for some actions after the line; null for the call. */
  readonly blind?: { readonly card: Card | null; readonly actions: number };
  /** How much longer than usual it takes over the next action. */
  readonly lateMs?: number;
  /** In place of the paces that the seats kept. */
  readonly pacing?: Pacing;
}

/** Plays a hand out from one position, as one seat could have known it. */
export class Rollouts {
  private readonly table: ModelTable;
  private readonly unseen: Unseen[];
  private readonly random: Random;

  constructor(
    position: State,
    private readonly seat: number,
    private readonly context: HandContext,
    seed: string,
  ) {
    this.table = ModelTable.of(position);
    this.unseen = unseenIn(position, context.sightings);
    this.random = seededRandom(seed);
  }

  /** The seat's lead at the end of the hand under each plan. They share one new redeal and one timing. */
  leads(plans: readonly Plan[]): number[] {
    redeal(this.table, this.unseen, this.random);
    const seeds = timingSeeds(this.table.seats, this.random);
    return plans.map((plan) => this.lead(plan, seeds));
  }

  private lead(
    { line, blind, lateMs = 0, pacing = this.context.pacing }: Plan,
    seeds: readonly number[],
  ): number {
    const table = this.table.copy();
    const seat = itemAt(table.seats, this.seat);
    for (const { judged, view } of line) table.follow(this.seat, judged, view);
    seat.overlooked = codeOf(blind?.card);
    seat.blindFor = blind?.actions ?? 0;
    const busy = { seat: this.seat, moves: line.length, late: lateMs };
    playOn(table, { ...pacing, seeds, busy });
    return table.leadOf(this.seat);
  }
}
