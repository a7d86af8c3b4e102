import { MAX_FRUITLESS_RESETS, MAX_HAND_EVENTS } from '@nertz/domain';
import { act, seesPlay } from './model-bot.js';
import type { ModelSeat } from './model-seat.js';
import type { ModelTable } from './model-table.js';

const { imul } = Math;

/** When a seat acts next. Each has a generator of its own, so that a pair of rollouts keeps the same timing. */
class SeatClock {
  time = 0;
  /** How much longer a move takes than a turn, where that is paid before a card reaches a foundation. */
  reach = 0;
  /** It has been paid for the next action. */
  reached = false;

  constructor(
    readonly seat: ModelSeat,
    readonly index: number,
    readonly pace: number,
    readonly turnPace: number,
    private state: number,
  ) {}

  /** A pause from a half to one and a half times the pace. */
  pause(turned = false): void {
    this.state = (imul(this.state, 1_664_525) + 1_013_904_223) | 0;
    this.time += (turned ? this.turnPace : this.pace) * (1024 + (this.state >> 22));
  }
}

export interface Timing {
  /** Each seat's time per action, in any unit. */
  readonly paces: readonly number[];
  /** Each seat's time per turn of the stock, where that is not its time per action. */
  readonly turnPaces?: readonly number[];
  /** A card takes a whole move's time from being seen to landing, so that slow hands lose races however fast they turn. */
  readonly racing?: boolean;
  /** A whole number for each seat. */
  readonly seeds: readonly number[];
  /** A seat that has just made some moves, and still owes their time, and `late` more. The others are partway to their next. */
  readonly busy?: { readonly seat: number; readonly moves: number; readonly late?: number };
}

function clocksOf(
  { seats }: ModelTable,
  { paces, turnPaces = paces, racing, seeds, busy }: Timing,
): SeatClock[] {
  return seats.map((seat, index) => {
    const clock = new SeatClock(seat, index, paces[index] ?? 1, turnPaces[index] ?? 1, seeds[index] ?? 0);
    if (racing) clock.reach = Math.max(0, clock.pace - clock.turnPace);
    clock.pause(clock.reach > 0);
    if (busy?.seat === index) for (let move = 1; move < busy.moves; move++) clock.pause();
    else if (busy !== undefined) clock.time /= 2;
    if (busy?.seat === index) clock.time += 1024 * (busy.late ?? 0);
    return clock;
  });
}

const cardsOut = ({ seats, landed }: ModelTable): number =>
  seats.reduce((sum, { position }) => sum + position.nertz.length + position.stock.length, -landed);

/** Plays the hand to its end, in place. */
export function playOn(table: ModelTable, timing: Timing): void {
  const clocks = clocksOf(table, timing);
  const { turnCount } = table.rules;
  const wantsReset = (seat: ModelSeat): boolean => seat.wantsReset(turnCount);
  let resets = 0;
  let outAtReset = -1;
  for (let actions = 0; table.caller === -1 && actions < MAX_HAND_EVENTS; actions++) {
    let next = clocks[0];
    if (next === undefined) return;
    for (const clock of clocks) if (clock.time < next.time) next = clock;
    if (next.reach > 0 && !next.reached && seesPlay(next.seat)) {
      next.time += 1024 * next.reach;
      next.reached = true;
      continue;
    }
    const turnsBefore = next.seat.fruitless;
    if (!act(table, next.seat)) table.caller = next.index;
    // Which action it is shows only once it is made, so the rest of its time is paid after it.
    next.pause(next.reached || next.seat.fruitless > turnsBefore);
    next.reached = false;
    if (!next.seat.stalled || !table.seats.every(wantsReset)) continue;
    const out = cardsOut(table);
    resets = out === outAtReset ? resets + 1 : 1;
    outAtReset = out;
    if (resets > MAX_FRUITLESS_RESETS) return;
    for (const seat of table.seats) seat.reset();
  }
}
