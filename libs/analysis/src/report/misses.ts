import { type Card, evolve, itemAt, type MatchEvent, RACE_WINDOW_MS, type State } from '@nertz/domain';
import { type Action, choiceOf, isAction } from './actions.js';
import { keyOf, type Opening, openingsOf, winnerOnCall } from './openings.js';
import { SecondOpinion } from './second-opinion.js';

/** An opening that a player passed over. Whether that cost anything is for the rollouts to say. */
export interface Miss extends Opening {
  /** The first action made instead, and the state before it. */
  readonly made: Action;
  readonly before: State;
  /** For how many of the seat's actions the opening stood. */
  readonly actions: number;
  /** It was taken in the end. */
  readonly taken: boolean;
}

interface Standing {
  opening: Opening;
  /** From when the player could be expected to have seen it. */
  readonly seenAt: number;
  readonly passed: { readonly opening: Opening; readonly made: Action; readonly before: State }[];
}

const isTurn = ({ type }: Action): boolean => type === 'StockTurned' || type === 'StockRecycled';
const cardMoved = (action: Action): Card | null | undefined =>
  'card' in action ? action.card : action.type === 'NertzCalled' ? null : undefined;

/** Follows the openings of one seat through a hand. */
class OpeningTracker {
  readonly misses: Miss[] = [];
  private readonly standing = new Map<string, Standing>();

  constructor(private readonly seat: number) {}

  act(made: Action, before: State, endorsed: boolean): void {
    const { view } = before;
    const blameless =
      made.standIn === true ||
      (made.type === 'NertzCalled' && (view.rules.autoCall || winnerOnCall(view, this.seat) === this.seat));
    for (const [key, standing] of this.standing) {
      const { opening, seenAt, passed } = standing;
      const taken = cardMoved(made) === opening.card;
      if (taken || blameless) this.close(key, taken, null);
      else if (made.actedAt >= seenAt && (passed.length > 0 || !endorsed))
        passed.push({ opening, made, before });
    }
  }

  look({ view }: State, event: MatchEvent): void {
    const own = isAction(event) && event.seat === this.seat ? event : null;
    const alone = itemAt(view.seats, this.seat).players.length === 1;
    const seenAt = event.at + (own !== null && alone ? 0 : RACE_WINDOW_MS);
    const openings = view.result === null ? openingsOf(view, this.seat) : [];
    const open = new Map(openings.map((opening) => [keyOf(opening), opening]));
    for (const key of this.standing.keys()) if (!open.has(key)) this.close(key, false, own);
    for (const [key, opening] of open) {
      const standing = this.standing.get(key);
      if (standing === undefined) this.standing.set(key, { opening, seenAt, passed: [] });
      else standing.opening = opening;
    }
  }

  /** @param spoiler The seat's own action that put an end to the opening. */
  private close(key: string, taken: boolean, spoiler: Action | null): void {
    const passed = this.standing.get(key)?.passed ?? [];
    this.standing.delete(key);
    const [first] = passed;
    const last = passed.at(-1);
    // Of several good moves in a row, one has to come last.
    if (first === undefined || (taken && !passed.some(({ made }) => isTurn(made)))) return;
    const { opening, made, before } = first;
    const spoilt = last !== undefined && last !== first && last.made === spoiler;
    if (spoilt)
      this.misses.push({ ...last.opening, made: last.made, before: last.before, actions: 1, taken });
    if (spoilt && opening.kind === 'turned_past') return;
    this.misses.push({ ...opening, made, before, actions: passed.length, taken });
  }
}

/** Every opening that was passed over in a hand, in the order of play. `events` follow its deal. */
export function missesIn(dealt: State, deal: MatchEvent, events: readonly MatchEvent[]): Miss[] {
  const trackers = dealt.view.seats.map((_, seat) => new OpeningTracker(seat));
  for (const tracker of trackers) tracker.look(dealt, deal);
  const expert = new SecondOpinion(dealt.view);
  let state = dealt;
  for (const event of events) {
    const before = state;
    state = evolve(state, event);
    const actor = isAction(event) ? itemAt(trackers, event.seat) : null;
    if (isAction(event)) actor?.act(event, before, expert.endorses(before.view, event.seat, choiceOf(event)));
    expert.see(event);
    if (actor !== null && event.type !== 'CardPlayed') actor.look(state, event);
    else for (const tracker of trackers) tracker.look(state, event);
  }
  return trackers.flatMap(({ misses }) => misses).sort((one, other) => one.made.seq - other.made.seq);
}
