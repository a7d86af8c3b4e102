import {
  awaitsReady,
  type BotLevel,
  type Command,
  type EventOf,
  isProgress,
  itemAt,
  type LiveEvent,
  placeOf,
  type PlayerView,
  type View,
} from '@nertz/domain';
import { policyOf } from './levels/levels.js';
import { UnnoticedCards } from './pacing/unnoticed-cards.js';
import { PassCounter } from './pacing/pass-counter.js';
import { drawPause, drawReaction, PACE_MS } from './pacing/pace.js';
import { type Random, seededRandom } from './random.js';
import { StockMemory } from './stock-memory.js';
import type { AsyncPolicy, Choice, Policy, Situation, Strategy } from './strategy.js';
import { userPolicy } from './user-policy.js';

export interface BotProfile {
  /** By default `hard`. With a strategy, it sets only the pace. */
  readonly level?: BotLevel;
  readonly strategy?: Strategy;
  /** Like a strategy, but trusted: its answers are not checked. */
  readonly policy?: Policy;
  /** In place of `policy`, for one that must know when a new match begins. Each bot calls it once. */
  readonly makePolicy?: () => Policy;
  /** The mean time per action, in place of the level's own; 0 means no pause. */
  readonly paceMs?: number | null;
}

type MoveEvent = EventOf<'StockTurned' | 'StockRecycled' | 'CardPlayed' | 'CardMoved', LiveEvent>;

const FIRST_RETRY_MS = 50;
const LAST_RETRY_MS = 5000;

/**
 * One player: a policy, paced like a person, who makes one move at a time. It has no clock and does no I/O, so the
 * simulator and live play drive the same code: `see` every event, `act` at `wakeAt`, and report the answer.
 */
export class Bot {
  /** When the bot next wants to act; Infinity while it waits for an answer or for the table. */
  wakeAt = Infinity;
  private readonly policy: Policy;
  private readonly paceMs: number;
  private readonly random: Random;
  private readonly unnoticed = new UnnoticedCards();
  private readonly passes = new PassCounter();
  private memory: StockMemory;
  private seat = -1;
  private awaitingAnswer = false;
  private refusals = 0;

  constructor(
    private readonly playerId: string,
    { level = 'hard', strategy, makePolicy, policy = makePolicy?.(), paceMs }: BotProfile,
    seed: string,
    private view: View,
    now: number,
  ) {
    this.policy = policy ?? (strategy === undefined ? policyOf(level) : userPolicy(strategy));
    this.paceMs = paceMs ?? PACE_MS[level];
    this.random = seededRandom(seed);
    this.memory = new StockMemory(view);
    this.startAfresh();
    this.schedule(now);
  }

  /** Takes in the latest view and the events that led to it. If any are missing, the bot forgets the stocks. */
  see(view: View, events: readonly LiveEvent[], now: number): void {
    let whole = this.view.seq + events.length === view.seq;
    this.view = view;
    for (const event of events) whole &&= this.follow(event, now);
    if (whole) return;
    this.startAfresh();
    this.schedule(now);
  }

  /** The command to send now, if there is one. The bot then waits for `answered`. */
  act(now: number): Command | null {
    this.wakeAt = Infinity;
    const situation = this.situation(now);
    return this.issue(situation === null ? this.readiness() : this.commandFor(this.policy(situation)));
  }

  /** As `act`, with another policy. The bot may `see` events meanwhile, and drops a choice whose hand has stopped. */
  async actWith(policy: AsyncPolicy, clock: () => number): Promise<Command | null> {
    this.wakeAt = Infinity;
    const situation = this.situation(clock());
    if (situation === null) return this.issue(this.readiness());
    const choice = await policy(situation);
    const { status, hand, startsAt } = this.view;
    if (status === 'playing' && hand === situation.view.hand && startsAt === situation.view.startsAt)
      return this.issue(this.commandFor(choice));
    this.schedule(clock());
    return null;
  }

  answered(ok: boolean, now: number): void {
    this.awaitingAnswer = false;
    this.refusals = ok ? 0 : this.refusals + 1;
    if (!ok) this.unnoticed.look();
    this.schedule(now);
  }

  private startAfresh(): void {
    this.seat = placeOf(this.view, this.playerId)?.seat ?? -1;
    this.memory = new StockMemory(this.view);
    this.unnoticed.look();
    this.passes.stalled = false;
    this.restartPass();
  }

  private restartPass(): void {
    const layout = this.view.seats[this.seat];
    if (layout !== undefined) this.passes.restart(layout, this.view.rules.turnCount);
  }

  /** False for an event that voids what the bot has been keeping track of. */
  private follow(event: LiveEvent, now: number): boolean {
    this.memory.see(event);
    switch (event.type) {
      case 'StockTurned':
      case 'StockRecycled':
      case 'CardPlayed':
      case 'CardMoved':
        this.followMove(event, now);
        return true;
      case 'HandDealt':
      case 'SeatsChanged':
      case 'SeatTaken':
      case 'MatchStarted':
        return false;
      case 'RaceLost':
        return true;
      case 'StocksReset':
        this.restartPass();
        this.schedule(now);
        return true;
      default:
        if (this.wakeAt === Infinity || event.type === 'MatchResumed') this.schedule(now);
        return true;
    }
  }

  private followMove(event: MoveEvent, now: number): void {
    const ownSeat = event.seat === this.seat;
    if (ownSeat && isProgress(event)) {
      this.passes.stalled = false;
      this.restartPass();
    }
    if (event.playerId === this.playerId) {
      if (event.type === 'CardPlayed') this.unnoticed.look(event.foundation);
      else if (event.type !== 'CardMoved') this.passes.turned();
    } else if (ownSeat || event.type === 'CardPlayed') {
      const noticedAt = now + drawReaction(this.paceMs, this.random);
      if (event.type === 'CardPlayed' && ownSeat) this.unnoticed.look(event.foundation);
      else if (event.type === 'CardPlayed') this.unnoticed.add(event.foundation, noticedAt);
      if (event.type === 'CardPlayed' || event.type === 'CardMoved') this.passes.tableChanged();
      if (this.wakeAt === Infinity) this.schedule(now);
      if (ownSeat) this.wakeAt = Math.max(this.wakeAt, noticedAt);
    }
  }

  private schedule(now: number): void {
    if (this.awaitingAnswer) return;
    const { status, startsAt } = this.view;
    const retryMs =
      this.refusals === 0 ? 0 : Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** (this.refusals - 1));
    const from = status === 'playing' ? Math.max(now, startsAt ?? now) : now;
    this.wakeAt = from + Math.max(retryMs, drawPause(this.paceMs, this.random));
  }

  private get player(): PlayerView | undefined {
    return this.view.seats[this.seat]?.players.find(({ id }) => id === this.playerId);
  }

  /** What the policy is to judge; null if no card can move now. */
  private situation(now: number): Situation | null {
    const { view, seat, memory, passes, random } = this;
    if (view.status !== 'playing' || this.player === undefined) return null;
    if (now < (view.startsAt ?? now)) {
      this.schedule(now);
      return null;
    }
    passes.stalled ||= passes.wantsReset;
    const noticed = this.unnoticed.perceive(view, now);
    return { view: noticed, seat, knownStocks: memory.stocks, stalled: passes.stalled, random };
  }

  private readiness(): Command | null {
    const { view, player } = this;
    return awaitsReady(view) && player?.ready === false && !player.standIn ? { type: 'ready' } : null;
  }

  private commandFor(choice: Choice | null): Command | null {
    const { view, seat, passes } = this;
    if (choice !== null && choice.type !== 'turn') return choice;
    if (passes.wantsReset && !this.player?.vote) return { type: 'vote', reset: true };
    const { stock, waste } = itemAt(view.seats, seat);
    if (!passes.mayRest && stock.count + waste.count > 0) return { type: 'turn' };
    this.wakeAt = Math.min(this.wakeAt, this.unnoticed.nextAt);
    return null;
  }

  private issue(command: Command | null): Command | null {
    this.awaitingAnswer = command !== null;
    return command;
  }
}
