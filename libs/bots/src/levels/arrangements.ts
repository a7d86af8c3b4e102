import { cardOf, isJoker, itemAt, type MoveCommand, type WorkPile } from '@nertz/domain';
import { builds, type Code, codeOf, NONE } from '../position/codes.js';

export type Work = readonly WorkPile[];

/** A way that the work piles could lie, and the shortest route there. */
export interface Arrangement {
  readonly work: Work;
  readonly steps: number;
  /** A hash of which card lies on which, the same whatever the order of the piles. */
  readonly key: number;
  /** The route's first move; null for the piles as they lie. */
  readonly first: MoveCommand | null;
}

const MOST_ARRANGEMENTS = 40;

function hashOf(card: Code, base: Code): number {
  const mixed = Math.imul(card * 256 + base, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >> 2;
}

function addShifts({ work, steps, key, first }: Arrangement, found: Arrangement[]): void {
  const tops = work.map((pile) => codeOf(pile[pile.length - 1]));
  const space = tops.indexOf(NONE);
  for (let from = 0; from < work.length; from++) {
    const pile = itemAt(work, from);
    let base = NONE;
    for (let depth = 0; depth < pile.length; depth++) {
      const laid = itemAt(pile, depth);
      // A free joker is better played than shifted.
      if (isJoker(laid) && depth === pile.length - 1) break;
      const code = codeOf(laid);
      for (let to = 0; to < tops.length; to++) {
        const top = itemAt(tops, to);
        if (to !== space && !builds(code, top)) continue;
        const nextKey = key ^ hashOf(code, base) ^ hashOf(code, top);
        if (found.some((known) => known.key === nextKey)) continue;
        found.push({
          work: work.with(from, pile.slice(0, depth)).with(to, itemAt(work, to).concat(pile.slice(depth))),
          steps: steps + 1,
          key: nextKey,
          first: first ?? { type: 'move', card: cardOf(laid), pile: to },
        });
      }
      base = code;
    }
  }
}

/**
 * The piles as they lie, then what up to `mostSteps` moves between them can make, nearest first. A bot shifts a
 * run only along such a route to some progress, which gets shorter with each step: so it never shuttles.
 */
export function arrangementsOf(work: Work, mostSteps: number): Arrangement[] {
  const found: Arrangement[] = [{ work, steps: 0, key: 0, first: null }];
  for (const arrangement of found) {
    if (arrangement.steps === mostSteps || found.length >= MOST_ARRANGEMENTS) break;
    addShifts(arrangement, found);
  }
  return found;
}

/** `arrangementsOf`, remembering its last answer: most actions leave the work piles as they were. */
export function arranger(mostSteps: number): (work: Work) => readonly Arrangement[] {
  let last: Arrangement[] = [];
  return (work) => (last[0]?.work === work ? last : (last = arrangementsOf(work, mostSteps)));
}
