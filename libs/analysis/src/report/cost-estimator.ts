import { applyMove, isRefusal, itemAt, judgeMove, type MatchEvent } from '@nertz/domain';
import { choiceOf, isAction } from './actions.js';
import type { Miss } from './misses.js';
import { type HandContext, type Line, lineOf, type Plan, Rollouts } from './rollouts.js';
import { Sample } from './sample.js';
import type { Wait } from './waits.js';

const LONGEST_LINE = 6;

/**
 * The move made and, after a shift between work piles, what the player went on to do with it, which the model
 * might not think of. A shift uncovers nothing, so the whole line could be foreseen.
 */
function madeLine({ before, made }: Miss, events: readonly MatchEvent[]): Line {
  const line: Line[number][] = [{ judged: made, view: before.view }];
  const later = events.filter(isAction).filter(({ seq, seat }) => seq > made.seq && seat === made.seat);
  for (const action of later.slice(0, LONGEST_LINE)) {
    const { judged, view } = itemAt(line, line.length - 1);
    const choice = choiceOf(action);
    if (judged.type !== 'CardMoved' || judged.from !== 'work' || choice.type === 'call') break;
    const after = applyMove(view, made.seat, judged);
    const move = judgeMove(after, made.seat, choice);
    if (isRefusal(move)) break;
    line.push({ judged: move, view: after });
  }
  return line;
}

/** Measures one lapse by pairs of rollouts: one of what could have been done, and one of what was done. */
export class CostEstimator<Lapse> {
  /** How much the better plan gained on the rivals, pair by pair. */
  gains = new Sample();

  constructor(
    readonly lapse: Lapse,
    private readonly rollouts: Rollouts,
    private readonly plans: readonly [better: Plan, made: Plan],
  ) {}

  run(pairs: number): void {
    for (let pair = 0; pair < pairs; pair++) {
      const leads = this.rollouts.leads(this.plans);
      this.gains.add(itemAt(leads, 0) - itemAt(leads, 1));
    }
  }
}

/** The player's side makes their move, and goes on overlooking the card for as many actions as they did. */
export function missEstimator(
  miss: Miss,
  events: readonly MatchEvent[],
  context: HandContext,
): CostEstimator<Miss> {
  const { before, made, better, card, actions } = miss;
  const line = madeLine(miss, events);
  return new CostEstimator(miss, new Rollouts(before, made.seat, context, `${made.seq} ${card}`), [
    { line: lineOf(before.view, made.seat, better) },
    { line, blind: { card, actions: actions - line.length } },
  ]);
}

/** The two sides differ only in when the seat acts next, so a poor move after the wait is not counted here. */
export function waitEstimator(wait: Wait, context: HandContext): CostEstimator<Wait> {
  const { before, seat, seq, lateMs } = wait;
  return new CostEstimator(wait, new Rollouts(before, seat, context, `${seq} wait`), [
    { line: [] },
    { line: [], lateMs },
  ]);
}
