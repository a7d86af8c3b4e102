import { type EventOf, itemAt, RACE_WINDOW_MS, rankOf, type View } from '@nertz/domain';
import {
  type Chance,
  isLate,
  type Moment,
  movableNertzCards,
  OpenChances,
  playableCards,
  waitOf,
} from './chances.js';
import { noCounts } from './measures.js';
import { Stopwatch } from './stopwatch.js';

export type Action = EventOf<'CardPlayed' | 'CardMoved' | 'StockTurned' | 'StockRecycled'>;

const IDLE_AFTER_MS = 3000;
const PLAYED_FROM = { nertz: 'playedFromNertz', waste: 'playedFromWaste', work: 'playedFromWork' } as const;

/** One player's measures, as a hand goes by. */
export class Tally {
  readonly counts = noCounts();
  readonly reactionsMs: number[] = [];
  readonly atTable = new Stopwatch();
  /** Also stands still while the player waits on their vote for a reset, which is not idling. */
  readonly unhindered = new Stopwatch();
  private lastActionMs = 0;
  private readonly plays = new OpenChances();
  private readonly nertzMoves = new OpenChances();

  constructor(
    readonly playerId: string,
    readonly seat: number,
  ) {}

  /** An action at this seat, by anyone. `view` is the one before it. */
  act(action: Action, view: View): void {
    const mine = action.playerId === this.playerId;
    if (mine && action.standIn) this.counts.standInActions++;
    const own = mine && !action.standIn;
    const now = this.moment(action.actedAt);
    if (action.type === 'CardPlayed' || action.type === 'CardMoved') {
      // A chance that a partner or a stand-in takes is neither to this player's credit nor their fault.
      const nertzMove = action.from === 'nertz' ? this.nertzMoves.take(action.card) : undefined;
      const play = action.type === 'CardPlayed' ? this.plays.take(action.card) : undefined;
      if (!own) return;
      if (nertzMove !== undefined) this.countNertzChance(nertzMove, now, 'nertzDelayed');
      if (play !== undefined) {
        this.reactionsMs.push(waitOf(play, now));
        this.countLowCard(play, now);
      }
      this.countCard(action, view);
    } else if (own) this.countTurn(now, view);
    else return;
    this.counts.actions++;
    this.endGap(action.actedAt);
  }

  /** Notes the chances that an event opened and closed. They open when it shows, and close at its stamp. */
  look(view: View, event: { readonly at: number; readonly actedAt: number }, byOther: boolean): void {
    const shown = this.moment(event.at);
    const playing = view.status === 'playing' || view.status === 'paused';
    const plays = this.plays.update(playing ? playableCards(view, this.seat) : [], shown, byOther);
    const moves = this.nertzMoves.update(playing ? movableNertzCards(view, this.seat) : [], shown, byOther);
    const now = this.moment(event.actedAt);
    for (const play of plays) if (isLate(play, now)) this.countLowCard(play, now);
    for (const move of moves) if (isLate(move, now)) this.countNertzChance(move, now, 'nertzMissed');
  }

  finish(time: number): void {
    this.endGap(time);
    this.counts.playMs = this.atTable.read(time);
  }

  private moment(time: number): Moment {
    return { ms: this.atTable.read(time), actions: this.counts.actions };
  }

  private endGap(time: number): void {
    const ms = this.unhindered.read(time);
    this.counts.idleMs += Math.max(0, ms - this.lastActionMs - IDLE_AFTER_MS);
    this.lastActionMs = ms;
  }

  private countCard(action: EventOf<'CardPlayed' | 'CardMoved'>, view: View): void {
    const { counts } = this;
    const { nertz, work } = itemAt(view.seats, this.seat);
    if (action.from === 'nertz') counts.nertzCleared++;
    if (action.type === 'CardPlayed') {
      counts.cardsPlayed++;
      counts[PLAYED_FROM[action.from]]++;
    } else if (action.from !== 'work' && nertz.count > 0 && itemAt(work, action.pile).length === 0) {
      counts.spacesFilled++;
      if (action.from === 'waste') counts.spacesWasted++;
    }
  }

  private countTurn(now: Moment, view: View): void {
    this.counts.turns++;
    const play = this.plays.find(itemAt(view.seats, this.seat).waste.top);
    if (play !== undefined && now.ms - play.ms >= (play.byOther ? RACE_WINDOW_MS : 0)) {
      this.counts.turnedPast++;
    }
  }

  private countNertzChance(chance: Chance, now: Moment, ifLate: 'nertzDelayed' | 'nertzMissed'): void {
    this.counts.nertzChances++;
    this.counts.nertzWaitMs += waitOf(chance, now);
    if (isLate(chance, now)) this.counts[ifLate]++;
  }

  private countLowCard(chance: Chance, now: Moment): void {
    if (rankOf(chance.card) > 2) return;
    this.counts.lowCards++;
    this.counts.lowCardWaitMs += waitOf(chance, now);
    if (isLate(chance, now)) this.counts.lowCardsLate++;
  }
}
