import { type Random, seededRandom } from '@nertz/bots';
import { type Card, isRefusal, itemAt, judgeMove, type MatchEvent, type State } from '@nertz/domain';
import { timingSeeds } from './luck.js';
import type { Miss } from './misses.js';
import { type Code, codeOf, NONE } from './model/codes.js';
import { type Deed, ModelTable } from './model/model-table.js';
import { playOn } from './model/play-on.js';
import { Sample } from './sample.js';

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
    const { nertz, stock } = itemAt(table.seats, seat);
    for (let index = 0; index < cards.length; index++) {
      const drawn = index + Math.floor(random() * (cards.length - index));
      const card = cards[drawn] ?? NONE;
      cards[drawn] = cards[index] ?? NONE;
      cards[index] = card;
      if (index < nertzCount) nertz[index] = card;
      else stock[stockPlaces[index - nertzCount] ?? 0] = card;
    }
  }
}

function betterDeed({ before, made, better }: Miss): Deed {
  if (better.type === 'call') return { type: 'NertzCalled' };
  const move = judgeMove(before.view, made.seat, better);
  if (isRefusal(move)) throw new Error(`The better move at seq ${made.seq} is not legal: ${move.message}`);
  return move;
}

/**
 * Measures one miss by pairs of rollouts. A pair shares its redeal and its timing. One makes the better move; the
 * other makes the player's, and goes on overlooking the card for as many actions as the player did.
 */
export class Trial {
  /** How much the better move gained on the rivals, pair by pair. */
  gains = new Sample();
  private readonly table: ModelTable;
  private readonly unseen: Unseen[];
  private readonly better: Deed;
  private readonly random: Random;

  constructor(
    readonly miss: Miss,
    sightings: Sightings,
    private readonly paces: readonly number[],
  ) {
    this.table = ModelTable.of(miss.before);
    this.unseen = unseenIn(miss.before, sightings);
    this.better = betterDeed(miss);
    this.random = seededRandom(`${miss.made.seq} ${miss.card}`);
  }

  run(pairs: number): void {
    const { made, card, actions } = this.miss;
    const overlooked = card === null ? NONE : codeOf(card);
    for (let pair = 0; pair < pairs; pair++) {
      redeal(this.table, this.unseen, this.random);
      const seeds = timingSeeds(this.paces, this.random);
      this.gains.add(
        this.lead(this.better, NONE, 0, seeds) - this.lead(made, overlooked, actions - 1, seeds),
      );
    }
  }

  private lead(deed: Deed, overlooked: Code, blindFor: number, seeds: readonly number[]): number {
    const { made, before } = this.miss;
    const table = this.table.copy();
    const seat = itemAt(table.seats, made.seat);
    table.follow(made.seat, deed, before.view);
    seat.overlooked = overlooked;
    seat.blindFor = blindFor;
    playOn(table, { paces: this.paces, seeds, rested: made.seat });
    return table.leadOf(made.seat);
  }
}
