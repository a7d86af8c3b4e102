import { evolve, isSeatStuck, itemAt, type MatchEvent, type State } from '@nertz/domain';
import type { Pace } from '@nertz/protocol';
import { Stopwatch } from '../facts/stopwatch.js';
import { isAction, isTurn } from './actions.js';

interface Spent {
  ms: number;
  count: number;
}

/** Gives the time before each of a seat's actions to that kind of action. */
class PaceMeter {
  private readonly watch = new Stopwatch();
  private readonly moves: Spent = { ms: 0, count: 0 };
  private readonly turns: Spent = { ms: 0, count: 0 };
  private running = false;
  private lastActionMs = 0;

  set(running: boolean, time: number): void {
    this.running = running;
    if (running) this.watch.start(time);
    else this.watch.stop(time);
  }

  act(turned: boolean, time: number): void {
    if (!this.running) return;
    const spent = turned ? this.turns : this.moves;
    const now = Math.max(this.lastActionMs, this.watch.read(time));
    spent.ms += now - this.lastActionMs;
    spent.count++;
    this.lastActionMs = now;
  }

  get spent(): Spent {
    return { ms: this.lastActionMs, count: this.moves.count + this.turns.count };
  }

  /** @param table What all seats spent, which stands for a seat that made no action. */
  paceAt(end: number, table: Spent): Pace {
    const { moves, turns, lastActionMs, spent } = this;
    const actions = Math.max(1, spent.count);
    const usual = spent.count > 0 ? spent.ms / actions : table.ms / Math.max(1, table.count);
    // The end of a hand cuts a wait short, so the last wait counts only as far as it was longer than usual.
    const overdue = Math.max(0, this.watch.read(end) - lastActionMs - usual) / actions;
    const meanOf = ({ ms, count }: Spent): number => Math.round((count > 0 ? ms / count : usual) + overdue);
    return { moveMs: meanOf(moves), turnMs: meanOf(turns) };
  }
}

/** A seat that waits on its vote for a reset, or that no move could help, loses nothing by taking its time. */
const hasWork = (state: State, seat: number): boolean =>
  state.view.status === 'playing' &&
  !itemAt(state.view.seats, seat).players.every(({ vote }) => vote) &&
  !isSeatStuck(state, seat);

/**
 * The pace that each seat kept in a hand, whoever acted for it. `events` follow the deal.
 * Turns are timed apart from moves, or a person who turns past good cards would seem the faster for it.
 */
export function pacesKept(dealt: State, events: readonly MatchEvent[]): Pace[] {
  const meters = dealt.piles.map(() => new PaceMeter());
  let state = dealt;
  let lastStamp = dealt.view.startsAt ?? dealt.at;
  const setMeters = (): void => {
    const from = Math.max(lastStamp, state.view.startsAt ?? lastStamp);
    meters.forEach((meter, seat) => meter.set(hasWork(state, seat), from));
  };
  setMeters();
  for (const event of events) {
    // Nobody could play between the last event and the server's return.
    if (event.type === 'MatchReloaded') for (const meter of meters) meter.set(false, lastStamp);
    if (isAction(event)) itemAt(meters, event.seat).act(isTurn(event), event.actedAt);
    state = evolve(state, event);
    lastStamp = event.actedAt;
    setMeters();
  }
  const total = (key: keyof Spent): number => meters.reduce((sum, { spent }) => sum + spent[key], 0);
  return meters.map((meter) => meter.paceAt(lastStamp, { ms: total('ms'), count: total('count') }));
}
