import { evolve, initialState, itemAt, isOver, type MatchEvent, resultsOf, type State } from '@nertz/domain';
import type { Replay } from '@nertz/protocol';
import type { Ending } from '../results/outcome-words.js';

/** Any state is at most this many events from a kept one, however long the match. */
const KEPT_EVERY = 64;
/** Playback sits out no longer silence than this, and dwells this long on a deal or a score. */
const LONGEST_GAP_MS = 2500;

const SHOWN: ReadonlySet<MatchEvent['type']> = new Set([
  'HandDealt',
  'StockTurned',
  'StockRecycled',
  'CardPlayed',
  'CardMoved',
  'RaceLost',
  'StocksReset',
  'StandInStarted',
  'StandInEnded',
  'PlayerResigned',
  'HandEnded',
  'MatchEnded',
] as const);

/** An event worth stopping at. */
export interface Frame {
  readonly event: MatchEvent;
  readonly hand: number;
  /** Time of play in the hand, without countdowns and pauses. */
  readonly ms: number;
  /** When playback reaches it. */
  readonly dueMs: number;
  /** Each seat's Nertz pile. */
  readonly counts: readonly number[];
}

/** A hand's frames, by index. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

/** A replay, cut into frames that can be shown in any order. */
export class Timeline {
  readonly frames: Frame[] = [];
  readonly hands: Span[] = [];
  /** Read from the events, since a file from an older release has no results. Undefined unless the match is over. */
  readonly ending: Ending | undefined;
  private readonly log: readonly MatchEvent[];
  private readonly kept: State[] = [];

  constructor(readonly replay: Replay) {
    this.log = replay.events.map((event) => (event.type === 'MatchCreated' ? { ...event, seed: '' } : event));
    const [created] = this.log;
    if (created?.type !== 'MatchCreated') return;
    let state = initialState(created);
    let ms = 0;
    for (const [index, event] of this.log.entries()) {
      const { view, actedAt } = state;
      if (view.status === 'playing') ms += Math.max(0, event.actedAt - Math.max(actedAt, view.startsAt ?? 0));
      if (event.type === 'HandDealt') ms = 0;
      if (index > 0) state = evolve(state, event);
      if (index % KEPT_EVERY === 0) this.kept.push(state);
      if (state.view.hand > 0 && SHOWN.has(event.type)) this.add(event, state, ms);
    }
    if (!isOver(state.view)) return;
    const { seats, endReason } = state.view;
    const { handsPlayed } = state.record;
    const totals = seats.map(({ total }) => total);
    this.ending = { seats, totals, endReason, handsPlayed, results: resultsOf(state) };
  }

  frame(index: number): Frame {
    return itemAt(this.frames, index);
  }

  span(hand: number): Span {
    return itemAt(this.hands, hand - 1);
  }

  /** The frame that is on show once `seq` has happened; before the first deal, that deal. */
  indexAt(seq: number): number {
    return Math.max(
      0,
      this.frames.findLastIndex(({ event }) => event.seq <= seq),
    );
  }

  stateAt(seq: number): State {
    const block = Math.floor((seq - 1) / KEPT_EVERY);
    return this.log.slice(block * KEPT_EVERY + 1, seq).reduce(evolve, itemAt(this.kept, block));
  }

  dealOf(hand: number): State {
    return this.stateAt(this.frame(this.span(hand).first).event.seq);
  }

  eventAt(seq: number): MatchEvent | undefined {
    return this.log[seq - 1];
  }

  private add(event: MatchEvent, { view: { hand, seats } }: State, ms: number): void {
    const before = this.frames.at(-1);
    const gap = before?.hand === hand ? Math.min(ms - before.ms, LONGEST_GAP_MS) : LONGEST_GAP_MS;
    const last = this.frames.length;
    this.frames.push({
      event,
      hand,
      ms,
      dueMs: (before?.dueMs ?? 0) + gap,
      counts: seats.map(({ nertz }) => nertz.count),
    });
    this.hands[hand - 1] = { first: this.hands[hand - 1]?.first ?? last, last };
  }
}
