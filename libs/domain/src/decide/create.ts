import { commitmentOf, type DealtLayout } from '../deal.js';
import type { EventOf, MatchEvent } from '../events.js';
import type { MatchChanges, SeatPlan } from '../inputs.js';
import { HOST_ORIGIN, type Origin } from '../origin.js';
import type { Refusal } from '../refusal.js';
import { EDITION, resolveRules } from '../rules.js';
import { initialState, type State } from '../state.js';
import { Draft } from './draft.js';
import { checkGivenDeal } from './given-deal.js';
import { checkSeats, SeatPlanner } from './seating.js';
import { settle } from './settle.js';

export interface MatchPlan extends MatchChanges {
  readonly matchId: string;
  readonly hostId: string;
  /** By default, a host. */
  readonly origin?: Origin;
  /** By default, the latest. */
  readonly edition?: number;
  readonly seats: readonly SeatPlan[];
  readonly seed: string;
  /** The host chose the seed. */
  readonly seeded: boolean;
  /** The cards of the match's only hand, in place of the seed's. The match then counts as seeded. */
  readonly deal?: readonly DealtLayout[];
}

export interface NewMatch {
  readonly events: readonly MatchEvent[];
  readonly state: State;
}

/** The first events of a match. A table of house bots alone is dealt at once. */
export function createMatch(plan: MatchPlan, at: number): NewMatch | Refusal {
  const {
    matchId,
    hostId,
    origin = HOST_ORIGIN,
    edition = EDITION,
    seed,
    seeded,
    deal,
    title = null,
    tags = [],
    visibility = 'unlisted',
    preset = 'standard',
  } = plan;
  const planner = new SeatPlanner(hostId, 0, []);
  const seats = plan.seats.map((seatPlan, seat) => planner.seat(seatPlan, seat));
  const rules = resolveRules(preset, plan.rules);
  const refusal = checkSeats(seats) ?? checkGivenDeal(deal, rules, seats);
  if (refusal !== undefined) return refusal;
  const created: EventOf<'MatchCreated'> = {
    seq: 1,
    type: 'MatchCreated',
    at,
    actedAt: at,
    matchId,
    hostId,
    origin,
    edition,
    title,
    tags,
    visibility,
    preset,
    rules,
    seats,
    seeded: seeded || deal !== undefined,
    commitment: commitmentOf(seed),
    seed,
    ...(deal !== undefined && { deal }),
  };
  const draft = new Draft(initialState(created), { at, actedAt: at });
  settle(draft);
  return { events: [created, ...draft.events], state: draft.state };
}
