import type { Choice } from '@nertz/bots';
import { evolve, fold, isRefusal, type MatchEvent } from '@nertz/domain';
import type { KeyMoment, PricedDrill } from '@nertz/protocol';
import { REPORT_VERSION } from '../report/hand-report.js';
import { contextOf } from '../report/rollouts.js';
import { positionOf } from './drill-view.js';
import { isRight, priceOf } from './judge-answer.js';
import { priceMoves } from './price-moves.js';

/** Raise the last number when prices would change, and the drills of recent hands are made again. */
export const DRILLS_VERSION = `${REPORT_VERSION}.1`;

export type DrillMoment = Pick<KeyMoment, 'seq' | 'seat' | 'made' | 'better' | 'sentence'>;

function accepts(drill: PricedDrill, choice: Choice): boolean {
  const price = priceOf(drill, choice);
  return !isRefusal(price) && isRight(price);
}

/**
 * The drills from some key moments of the hand that `log` ends with. A moment makes one only if the prices agree with
 * the report: the move that was made is wrong, and the better one is right.
 */
export function handDrills(log: readonly MatchEvent[], moments: readonly DrillMoment[]): PricedDrill[] {
  const start = log.findLastIndex(({ type }) => type === 'HandDealt') + 1;
  const dealt = fold(log.slice(0, start));
  const events = log.slice(start);
  const context = contextOf(dealt, events);
  return moments.flatMap(({ seq, seat, made, better, sentence }) => {
    const before = events.filter((event) => event.seq < seq).reduce(evolve, dealt);
    const prices = priceMoves(
      { before, events: events.filter((event) => event.seq >= seq), seat, made, better },
      context,
    );
    const drill = { position: positionOf(before.view), seat, prices, made, better, sentence };
    return accepts(drill, better) && !accepts(drill, made) ? [drill] : [];
  });
}
