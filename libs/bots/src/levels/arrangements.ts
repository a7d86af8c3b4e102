import { cardOf, faceOf, fitsOnPile, isJoker, itemAt, type MoveCommand, type WorkPile } from '@nertz/domain';

export type Work = readonly WorkPile[];

/** A way that the work piles could lie, and the shortest route there. */
export interface Arrangement {
  readonly work: Work;
  readonly steps: number;
  /** The route's first move; null for the piles as they lie. */
  readonly first: MoveCommand | null;
}

const MOST_ARRANGEMENTS = 40;

const keyOf = (work: Work): string => work.map(String).sort().join('|');

function shiftsOf({ work, steps, first }: Arrangement): Arrangement[] {
  const space = work.findIndex((pile) => pile.length === 0);
  const shifts: Arrangement[] = [];
  for (let from = 0; from < work.length; from++) {
    const pile = itemAt(work, from);
    for (let depth = 0; depth < pile.length; depth++) {
      const laid = itemAt(pile, depth);
      const face = faceOf(laid);
      // A free joker is better played than shifted.
      if (face === null || (isJoker(laid) && depth === pile.length - 1)) continue;
      for (let to = 0; to < work.length; to++) {
        const target = itemAt(work, to);
        const fits =
          target.length === 0 ? to === space && depth > 0 : to !== from && fitsOnPile(target, face);
        if (!fits) continue;
        shifts.push({
          work: work.with(from, pile.slice(0, depth)).with(to, target.concat(pile.slice(depth))),
          steps: steps + 1,
          first: first ?? { type: 'move', card: cardOf(laid), pile: to },
        });
      }
    }
  }
  return shifts;
}

/**
 * The piles as they lie, then what up to `mostSteps` moves between them can make, nearest first. A bot shifts a
 * run only along such a route to some progress, which gets shorter with each step: so it never shuttles.
 */
export function arrangementsOf(work: Work, mostSteps: number): Arrangement[] {
  const found: Arrangement[] = [{ work, steps: 0, first: null }];
  let seen: Set<string> | undefined;
  for (const arrangement of found) {
    if (arrangement.steps === mostSteps || found.length >= MOST_ARRANGEMENTS) break;
    for (const next of shiftsOf(arrangement)) {
      seen ??= new Set([keyOf(work)]);
      const { size } = seen;
      if (seen.add(keyOf(next.work)).size > size) found.push(next);
    }
  }
  return found;
}

/** `arrangementsOf`, remembering its last answer: most actions leave the work piles as they were. */
export function arranger(mostSteps: number): (work: Work) => readonly Arrangement[] {
  let last: Arrangement[] = [];
  return (work) => (last[0]?.work === work ? last : (last = arrangementsOf(work, mostSteps)));
}
