import type { Choice } from '@nertz/bots';
import { evolve, itemAt, legalMoves, type MatchEvent, type State, type View } from '@nertz/domain';
import type { MovePrice } from '@nertz/protocol';
import { cardIn, choiceOf, isAction, isAlike } from '../report/actions.js';
import { openingsOf } from '../report/openings.js';
import { type HandContext, lineOf, type Plan, Rollouts } from '../report/rollouts.js';
import { Sample, tenths } from '../report/sample.js';
import { moveKey } from './judge-answer.js';

const ROLLOUTS_A_MOVE = 600;
/** A free joker allows hundreds of moves, which then share this many. */
const MOST_ROLLOUTS = 18_000;
const LEAST_MARGIN = 0.5;
/** About half a pass through a stock. */
const SHORTEST_LAPSE = 6;

/** A seat's choice in a hand, with the good move that it passed over. */
export interface Decision {
  readonly before: State;
  /** The rest of the hand, from the move that was made. */
  readonly events: readonly MatchEvent[];
  readonly seat: number;
  readonly made: Choice;
  readonly better: Choice;
}

/** One of each set of legal moves that come to the same. */
function distinctMoves(view: View, seat: number): Choice[] {
  const moves = (legalMoves(view, seat) as Choice[]).map((move) => ({
    move,
    key: moveKey(view, seat, move),
  }));
  return moves
    .filter(({ key }, index) => moves.findIndex((other) => other.key === key) === index)
    .map(({ move }) => move);
}

/** For how many of its actions the seat left the better move open. */
function actionsOverlooked({ events, before, seat, better }: Decision): number {
  let [state, actions] = [before, 0];
  for (const event of events) {
    if (isAction(event) && event.seat === seat) {
      if (typeof moveKey(state.view, seat, better) !== 'string' || isAlike(choiceOf(event), better)) break;
      actions++;
    }
    state = evolve(state, event);
  }
  return actions;
}

/**
 * The model would make the better move straight after any other. So a move that takes none of the good moves in view
 * counts as overlooking it: for as many actions as the player did, and unless it is the player's move, for some at least.
 */
function plansFor(moves: readonly Choice[], decision: Decision): Plan[] {
  const {
    before: { view },
    seat,
    made,
    better,
  } = decision;
  const card = cardIn(better);
  const good = [better, ...openingsOf(view, seat).map((opening) => opening.better)];
  const overlooked = actionsOverlooked(decision);
  return moves.map((move) => {
    const line = lineOf(view, seat, move);
    if (good.some((each) => isAlike(each, move)) || (card !== null && cardIn(move) === card)) return { line };
    const actions = isAlike(move, made) ? overlooked - 1 : Math.max(overlooked, SHORTEST_LAPSE);
    return { line, blind: { card, actions } };
  });
}

/** What each legal move gives up against the best, which comes first. All are played out on the same redeals and timing. */
export function priceMoves(decision: Decision, context: HandContext): MovePrice[] {
  const { before, seat } = decision;
  const moves = distinctMoves(before.view, seat);
  const plans = plansFor(moves, decision);
  const rollouts = new Rollouts(before, seat, context, `drill ${before.view.seq}`);
  const length = Math.min(ROLLOUTS_A_MOVE, Math.ceil(MOST_ROLLOUTS / moves.length));
  const rounds = Array.from({ length }, () => rollouts.leads(plans));
  const ranked = moves
    .map((move, index) => ({
      move,
      index,
      total: rounds.reduce((sum, leads) => sum + itemAt(leads, index), 0),
    }))
    .sort((one, other) => other.total - one.total);
  const best = itemAt(ranked, 0).index;
  return ranked.map(({ move, index }) => {
    const losses = new Sample();
    for (const leads of rounds) losses.add(itemAt(leads, best) - itemAt(leads, index));
    return { move, cost: tenths(losses.mean), margin: Math.max(LEAST_MARGIN, tenths(losses.margin)) };
  });
}
