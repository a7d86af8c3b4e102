import { evolve, itemAt, type MatchEvent, placeOf, playersOf, type State, type View } from '@nertz/domain';
import { isAction } from './actions.js';
import { keyOf, type Opening, openingsOf } from './openings.js';

/** A wait is long from this much, and from twice the player's usual time for an action. */
const LEAST_MS = 2000;
/** Nobody is excused for being usually slower than this. */
const SLOWEST_USUAL_MS = 3000;
/** Counts as one of every player's times, so that a single long wait does not pass for the usual. */
const TYPICAL_MS = 1200;

/** A long time in which a good move was in view, and the seat did nothing. */
export interface Wait {
  readonly playerId: string;
  readonly seat: number;
  /** The event that ended it. */
  readonly seq: number;
  readonly ms: number;
  /** The player's usual time for an action in this hand. */
  readonly usualMs: number;
  /** The move, as it stood at the end. */
  readonly opening: Opening;
  /** The state when the wait began. */
  readonly before: State;
}

interface InView {
  opening: Opening;
  readonly since: number;
  readonly before: State;
}

/** Many builds from the waste lead nowhere, so one counts only if it makes a space or the player went on to make it. */
const isGood = ({ kind, card, better, makesSpace }: Opening, next: MatchEvent): boolean =>
  better.type !== 'move' ||
  kind !== 'turned_past' ||
  makesSpace ||
  (next.type === 'CardMoved' && next.card === card);

/** The player's seat, while they themselves are there to play. A house bot has no absences. */
function seatInPlay(view: View, playerId: string): number | null {
  const place = placeOf(view, playerId);
  if (view.status !== 'playing' || !place) return null;
  const { present, bot, standIn, resigned } = place.player;
  return (present || bot !== null) && !standIn && !resigned ? place.seat : null;
}

/** Times one player's actions, and the good moves that stand before them. */
class WaitTracker {
  private readonly waits: Omit<Wait, 'usualMs'>[] = [];
  private readonly gapsMs = [TYPICAL_MS];
  private inView = new Map<string, InView>();
  private lastActedAt: number | null = null;

  constructor(private readonly playerId: string) {}

  /** @param state The one after the event. */
  see(event: MatchEvent, state: State): void {
    const { view } = state;
    const seat = seatInPlay(view, this.playerId);
    const acts = isAction(event) || event.type === 'RaceLost';
    if (acts && event.seat !== seat && event.type !== 'CardPlayed' && seat !== null) return;
    // There is no telling when a player who is now gone stopped looking, so that wait is not held against them.
    if (event.type === 'MatchReloaded' || (seat === null && event.type !== 'HandEnded')) this.interrupt();
    const openings = seat === null ? [] : openingsOf(view, seat);
    const open = new Map(openings.map((opening) => [keyOf(opening), opening]));
    const seatActs = acts && event.seat === seat;
    if (seatActs && event.playerId === this.playerId) this.timeAction(event.actedAt);
    const ended = [...this.inView].filter(([key]) => seatActs || !open.has(key)).map(([, move]) => move);
    const [longest] = ended
      .filter(({ opening }) => isGood(opening, event))
      .sort((one, other) => one.since - other.since);
    const isLong = longest !== undefined && event.actedAt - longest.since >= LEAST_MS;
    if (isLong) this.record(longest, event);
    // The same seconds are never counted for two moves.
    if (isLong || seatActs) this.inView.clear();
    const since = Math.max(event.at, view.startsAt ?? event.at);
    this.inView = new Map(
      [...open].map(([key, opening]) => [key, { since, before: state, ...this.inView.get(key), opening }]),
    );
  }

  longWaits(): Wait[] {
    const sorted = this.gapsMs.toSorted((one, other) => one - other);
    const usualMs = Math.min(SLOWEST_USUAL_MS, Math.max(1, itemAt(sorted, (sorted.length - 1) >> 1)));
    return this.waits.filter(({ ms }) => ms >= 2 * usualMs).map((wait) => ({ ...wait, usualMs }));
  }

  private interrupt(): void {
    this.inView.clear();
    this.lastActedAt = null;
  }

  private timeAction(actedAt: number): void {
    if (this.lastActedAt !== null) this.gapsMs.push(actedAt - this.lastActedAt);
    this.lastActedAt = actedAt;
  }

  private record({ opening, since, before }: InView, { seq, actedAt }: MatchEvent): void {
    const { playerId } = this;
    const seat = seatInPlay(before.view, playerId);
    if (seat !== null) this.waits.push({ playerId, seat, seq, ms: actedAt - since, opening, before });
  }
}

/** Every player's long waits in a hand. `events` follow its deal. */
export function waitsIn(dealt: State, deal: MatchEvent, events: readonly MatchEvent[]): Wait[] {
  const trackers = playersOf(dealt.view).flatMap(({ id }) => (id === null ? [] : [new WaitTracker(id)]));
  for (const tracker of trackers) tracker.see(deal, dealt);
  let state = dealt;
  for (const event of events) {
    state = evolve(state, event);
    for (const tracker of trackers) tracker.see(event, state);
  }
  return trackers.flatMap((tracker) => tracker.longWaits());
}
