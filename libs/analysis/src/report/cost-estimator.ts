import { applyMove, isRefusal, itemAt, judgeMove, type MatchEvent } from '@nertz/domain';
import { choiceOf, isAction } from './actions.js';
import type { Miss } from './misses.js';
import { type HandContext, type Line, lineOf, type Plan, Rollouts } from './rollouts.js';
import { Sample } from './sample.js';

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

/** Measures a lapse by pairs of rollouts: one of what could have been done, and one of what was done. */
export class CostEstimator {
  /** How much the better plan gained on the rivals, pair by pair. */
  gains = new Sample();

  constructor(
    private readonly rollouts: Rollouts,
    private readonly better: Plan,
    private readonly made: Plan,
  ) {}

  run(pairs: number): void {
    for (let pair = 0; pair < pairs; pair++) {
      const leads = this.rollouts.leads([this.better, this.made]);
      this.gains.add(itemAt(leads, 0) - itemAt(leads, 1));
    }
  }
}

function actionsOverlooked({ end, actions }: Miss): number {
  // A player who was busy with other moves had not overlooked the card, and only the order is in question.
  if (end === 'outrun') return 1;
  // When a rival or the hand's end cut a lapse short, the player would have gone on. As long again is a fair guess.
  return end === 'gone' && actions > 1 ? 2 * actions : actions;
}

/** The player's side makes their move, and goes on overlooking the card as they did. */
export class MissEstimator extends CostEstimator {
  constructor(
    readonly miss: Miss,
    events: readonly MatchEvent[],
    context: HandContext,
  ) {
    const { before, made, better, card, sharesMove } = miss;
    const line = madeLine(miss, events);
    super(
      new Rollouts(before, made.seat, context, `${made.seq} ${card}`),
      { line: sharesMove ? line : lineOf(before.view, made.seat, better) },
      { line, blind: { card, actions: actionsOverlooked(miss) - line.length } },
    );
  }
}
