import { itemAt, type MoveCommand, type PlayCommand, type View } from '@nertz/domain';
import type { Arrangement, Work } from '../levels/arrangements.js';
import { buildOf, jokerBridgeOf, playOf, spaceMoveOf } from '../levels/openings.js';
import { type Code, codeOf } from '../position/codes.js';
import { Position, type Source } from '../position/position.js';
import { spotsOf } from '../position/spots.js';
import type { Situation } from '../strategy.js';

/** One piece of progress, and the shifts between work piles that must come first. */
export interface Line {
  readonly route: Arrangement;
  readonly from: Source;
  readonly goal: PlayCommand | MoveCommand;
}

const MOST_LINES = 20;

function purposeOf(goal: Line['goal'], work: Work): string {
  if (goal.type === 'play') return goal.card;
  return goal.card + (goal.under ? 'under' : (work[goal.pile]?.at(-1) ?? 'space'));
}

/** Every way to make progress within `mostSteps` shifts. Each goal is reached only by its shortest routes. */
export function linesOf(view: View, seat: number, routes: readonly Arrangement[], mostSteps: number): Line[] {
  const { foundations, rules } = view;
  const layout = itemAt(view.seats, seat);
  const lines: Line[] = [];
  const shortest = new Map<string, number>();
  const add = (route: Arrangement, from: Source, goal: Line['goal'] | null): void => {
    if (goal === null) return;
    const purpose = purposeOf(goal, route.work);
    if ((shortest.get(purpose) ?? Infinity) < route.steps) return;
    shortest.set(purpose, route.steps);
    lines.push({ route, from, goal });
  };
  for (const route of routes) {
    if (route.steps > mostSteps || lines.length >= MOST_LINES) break;
    for (const from of ['nertz', 'waste'] as const) {
      const { top } = layout[from];
      if (route.steps === 0) add(route, from, playOf(top, foundations, layout));
      const build = buildOf(top, route.work);
      add(route, from, build);
      if (build !== null) add(route, from, buildOf(top, route.work, build.pile + 1));
      add(route, from, spaceMoveOf(top, route.work, rules.slideUnder));
    }
    add(route, 'waste', jokerBridgeOf(layout.waste.top, layout.nertz.top, route.work));
    for (const [from, pile] of route.work.entries())
      add(route, from, playOf(pile.at(-1), foundations, layout));
  }
  return lines;
}

const encode = (work: Work): Code[][] => work.map((pile) => pile.map(codeOf));

/** A seat's cards as far as it knows them. Of its Nertz pile that is the top alone. */
export function knownPosition({ view, seat, knownStocks }: Situation): Position {
  const { nertz, work, waste } = itemAt(view.seats, seat);
  const stock = itemAt(knownStocks, seat).map(codeOf);
  return new Position([...spotsOf(view.foundations)], [codeOf(nertz.top)], encode(work), stock, waste.count);
}

export function positionAfter(position: Position, { route, from, goal }: Line): Position {
  const next = position.copy(position.spots.slice(), encode(route.work));
  const card = codeOf(goal.as ?? goal.card);
  if (goal.type === 'play') next.play(from, card);
  else next.build(from, card, itemAt(next.work, goal.pile), goal.under ?? false);
  return next;
}
