import { type Card, evolve, itemAt, type MatchEvent, type State } from '@nertz/domain';
import { type Action, choiceOf, isAction, isTurn } from './actions.js';
import { keyOf, type Opening, openingsOf, winnerOnCall } from './openings.js';
import { SecondOpinion } from './second-opinion.js';

/** Two stretches of overlooking a card are one miss if no more of the seat's actions lie between them. */
const LONGEST_GAP = 4;
/** A move that someone else opened takes half of the seat's time for a move to see, within these bounds. */
const QUICKEST_LOOK_MS = 500;
const SLOWEST_LOOK_MS = 1000;

/** An opening that a player passed over. Whether that cost anything is for the rollouts to say. */
export interface Miss extends Opening {
  /** The action made instead, and the state before it. */
  readonly made: Action;
  readonly before: State;
  /** For how many of the seat's actions the card was left, from that one on. */
  readonly actions: number;
  /**
   * The card was moved in the end, or the player's own move shut it out, or the chance went some other way:
   * while they were turning the stock, or (`outrun`) while they were still making other moves.
   */
  readonly end: 'taken' | 'spoilt' | 'gone' | 'outrun';
  /** The action made threw away another opening, whose miss bears its cost. This one is only the wait that followed. */
  readonly sharesMove?: true;
}

/** One action made while an opening stood. */
interface Pass {
  readonly opening: Opening;
  readonly made: Action;
  readonly before: State;
  /** Its place among the seat's actions. */
  readonly index: number;
  /** `expert` would have made it too. */
  readonly endorsed: boolean;
  /** It took another opening. */
  readonly useful: boolean;
}

interface Standing {
  opening: Opening;
  /** From when the player could be expected to have seen it. */
  readonly seenAt: number;
  readonly passes: Pass[];
}

const cardMoved = (action: Action): Card | null | undefined =>
  'card' in action ? action.card : action.type === 'NertzCalled' ? null : undefined;

/** Whether a waste card went into a space for which the Nertz card was waiting. */
export const spendsSpace = ({ kind }: Opening, made: Action, { view }: State): boolean =>
  kind === 'nertz_card' &&
  made.type === 'CardMoved' &&
  made.from === 'waste' &&
  itemAt(itemAt(view.seats, made.seat).work, made.pile).length === 0;

const missOf = ({ opening, made, before }: Pass, actions: number, end: Miss['end']): Miss => ({
  ...opening,
  made,
  before,
  actions,
  end,
});

/** Follows the openings of one seat through a hand. */
class OpeningTracker {
  private readonly misses = new Map<Pass, Miss>();
  private readonly standing = new Map<string, Standing>();
  /** For each card that was left and has not moved since, the first and last passes of that miss. */
  private readonly left = new Map<Card | null, readonly [first: Pass, last: Pass]>();
  private actions = 0;

  constructor(
    private readonly seat: number,
    private readonly lookMs: number,
  ) {}

  get found(): Miss[] {
    return [...this.misses.values()];
  }

  act(made: Action, before: State, endorsed: boolean): void {
    const { view } = before;
    const blameless =
      made.standIn === true ||
      (made.type === 'NertzCalled' && (view.rules.autoCall || winnerOnCall(view, this.seat) === this.seat));
    const moved = cardMoved(made);
    const useful = [...this.standing.values()].some(({ opening }) => opening.card === moved);
    const index = this.actions++;
    for (const [key, { opening, seenAt, passes }] of this.standing) {
      if (moved === opening.card) this.close(key, 'taken');
      else if (blameless) this.close(key, 'gone');
      else if (made.actedAt >= seenAt) passes.push({ opening, made, before, index, endorsed, useful });
    }
    if (blameless) this.left.clear();
    else if (moved !== undefined) this.left.delete(moved);
  }

  look({ view }: State, event: MatchEvent): void {
    const own = isAction(event) && event.seat === this.seat ? event : null;
    const alone = itemAt(view.seats, this.seat).players.length === 1;
    const seenAt = event.at + (own !== null && alone ? 0 : this.lookMs);
    const openings = view.result === null ? openingsOf(view, this.seat) : [];
    const open = new Map(openings.map((opening) => [keyOf(opening), opening]));
    for (const [key, { passes }] of this.standing)
      if (!open.has(key)) this.close(key, passes.at(-1)?.made === own ? 'spoilt' : 'gone');
    for (const [key, opening] of open) {
      const standing = this.standing.get(key);
      if (standing === undefined) this.standing.set(key, { opening, seenAt, passes: [] });
      else standing.opening = opening;
    }
  }

  private close(key: string, end: Miss['end']): void {
    const passes = this.standing.get(key)?.passes ?? [];
    this.standing.delete(key);
    const faults = passes.filter(({ endorsed }) => !endorsed);
    const spoiler = end === 'spoilt' ? passes.at(-1) : undefined;
    const spent = faults.filter(({ opening, made, before }) => spendsSpace(opening, made, before));
    // Spending a space, or shutting a card out, is a miss of its own, whatever went before.
    const single = faults.filter((pass) => pass === spoiler || spent.includes(pass));
    const isWaste = faults.at(-1)?.opening.kind === 'turned_past';
    const delays = isWaste && single.length > 0 ? [] : faults.filter((pass) => !spent.includes(pass));
    for (const pass of single) this.misses.set(pass, missOf(pass, 1, 'spoilt'));
    const last = delays.at(-1);
    const turned = delays.some(({ made }) => isTurn(made));
    // Of several good moves in a row, one has to come last.
    if (last === undefined || (end === 'taken' && !turned)) return;
    const idle = delays.find((pass) => !pass.useful && pass !== spoiler);
    this.addStretch(idle ?? itemAt(delays, 0), last, end === 'gone' && !turned ? 'outrun' : end);
  }

  /** A card whose place comes and goes while it is overlooked makes one miss, and not several. */
  private addStretch(from: Pass, last: Pass, end: Miss['end']): void {
    const { card } = last.opening;
    const earlier = this.left.get(card);
    const goesOn =
      earlier !== undefined &&
      earlier[0].made.playerId === from.made.playerId &&
      from.index - earlier[1].index - 1 <= LONGEST_GAP;
    const first = goesOn ? earlier[0] : from;
    this.misses.set(first, missOf(first, last.index - first.index + 1, end));
    this.left.set(card, [first, last]);
  }
}

/** The move itself lost something: a space, a card that played, or a card that would have made a space. */
const throwsAway = (miss: Miss): boolean =>
  spendsSpace(miss, miss.made, miss.before) ||
  (miss.kind === 'turned_past' && miss.end === 'spoilt' && (miss.better.type === 'play' || miss.makesSpace));

/** Any better move would have avoided what a move threw away, and only one miss should be charged for it. */
function chargedOnce(misses: readonly Miss[]): Miss[] {
  const charged = new Map(misses.filter(throwsAway).map((miss) => [miss.made, miss]));
  return misses.flatMap((miss) => {
    if ((charged.get(miss.made) ?? miss) === miss) return [miss];
    return miss.actions > 1 ? [{ ...miss, sharesMove: true as const }] : [];
  });
}

/** Every opening that was passed over in a hand, in the order of play. `events` follow its deal. */
export function missesIn(
  dealt: State,
  deal: MatchEvent,
  events: readonly MatchEvent[],
  paces: readonly number[],
): Miss[] {
  const trackers = paces.map(
    (ms, seat) => new OpeningTracker(seat, Math.min(SLOWEST_LOOK_MS, Math.max(QUICKEST_LOOK_MS, ms / 2))),
  );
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
  return trackers
    .flatMap(({ found }) => chargedOnce(found))
    .sort((one, other) => one.made.seq - other.made.seq);
}
