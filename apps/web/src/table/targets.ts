import {
  type Card,
  cardOf,
  faceOf,
  foundationFor,
  isLegal,
  itemAt,
  legalMoves,
  type MoveCommand,
  type PlayCommand,
  rankOf,
  suitOf,
  type View,
} from '@nertz/domain';
import { ASPECT, type Box, cardBox, centreOf, fanStep, type Point } from './geometry.js';
import type { Scene } from './scene.js';

export type Placing = PlayCommand | MoveCommand;

/** A place that takes a card. It has several commands only for a joker that must be declared. */
export interface Target {
  readonly box: Box;
  readonly commands: readonly Placing[];
}

/** How far from a work pile a card may be let go, in card widths. */
const REACH = 1.6;

const placings = (view: View, seat: number, card: Card): Placing[] =>
  legalMoves(view, seat).filter((move): move is Placing => 'card' in move && move.card === card);

export const isUnder = (move: Placing): boolean => move.type === 'move' && move.under === true;

/**
 * Only colour matters in a work pile, so one of the two suits that a joker could be there is enough. It may fit
 * both on the pile and under it, and then on comes first.
 */
function movesTo(view: View, seat: number, moves: readonly Placing[], pile: number): Placing[] {
  const fitting = moves.filter((move) => move.type === 'move' && move.pile === pile);
  if (view.seats[seat]?.work[pile]?.length === 0) return fitting;
  return [fitting.find((move) => !isUnder(move)), fitting.find(isUnder)].flatMap((move) => move ?? []);
}

export const toPile = (view: View, seat: number, card: Card, pile: number): Placing[] =>
  movesTo(view, seat, placings(view, seat, card), pile);

export const toFoundations = (view: View, seat: number, card: Card): Placing[] =>
  placings(view, seat, card).filter(({ type }) => type === 'play');

/** What a tap means: a foundation, else a build, else a space. Several commands are a joker's choices. */
export function bestPlacings(view: View, seat: number, card: Card): Placing[] {
  const { work } = itemAt(view.seats, seat);
  const moves = placings(view, seat, card);
  const plays = moves.filter(({ type }) => type === 'play');
  const builds = work.flatMap((cards, pile) => (cards.length > 0 ? movesTo(view, seat, moves, pile) : []));
  if (moves.some(({ as }) => as !== undefined) && plays.length > 0) return [...plays, ...builds];
  // Moving a whole pile into a space gains nothing.
  const isBottom = work.some(([bottom]) => bottom !== undefined && cardOf(bottom) === card);
  const space = isBottom ? -1 : work.findIndex(({ length }) => length === 0);
  return [...plays, ...builds, ...movesTo(view, seat, moves, space)].slice(0, 1);
}

/** The last card of a work pile if a foundation takes it, else the longest run that can go anywhere. */
export function bestOfPile(view: View, seat: number, pile: number): Card | undefined {
  const cards = (itemAt(view.seats, seat).work[pile] ?? []).map(cardOf);
  const last = cards.at(-1);
  if (last === undefined || toFoundations(view, seat, last).length > 0) return last;
  return cards.find((card) => bestPlacings(view, seat, card).length > 0) ?? last;
}

export function pileBox({ view, seat, layout }: Scene, pile: number): Box {
  const count = view.seats[seat]?.work[pile]?.length ?? 0;
  const height = layout.cardWidth * ASPECT + Math.max(0, count - 1) * fanStep(layout, count);
  return { ...cardBox(itemAt(layout.work, pile), layout.cardWidth), height };
}

export function lakeTargets({ view, seat, slots }: Scene, card: Card): Target[] {
  return toFoundations(view, seat, card).flatMap((play) => {
    const face = play.as ?? faceOf(card);
    if (face === null || play.type !== 'play') return [];
    if (rankOf(face) === 1) {
      const ofSuit = slots.filter(({ suit }) => suit === suitOf(face));
      const slot = ofSuit.find(({ foundation }) => foundation === null) ?? itemAt(ofSuit, 0);
      return [{ box: slot.box, commands: [play] }];
    }
    return slots.flatMap(({ box, foundation }) =>
      foundation !== null && foundationFor(view.foundations, face, foundation) === foundation
        ? [{ box, commands: [{ ...play, foundation }] }]
        : [],
    );
  });
}

export function pileTargets(scene: Scene, card: Card): Target[] {
  const { view, seat, layout } = scene;
  const moves = placings(view, seat, card);
  return layout.work
    .map((_at, pile) => ({ box: pileBox(scene, pile), commands: movesTo(view, seat, moves, pile) }))
    .filter(({ commands }) => commands.length > 0);
}

/** Whether a point has left the player's own cards for the middle of the table. */
export function isTowardsLake({ area, lake }: Scene, { x, y }: Point): boolean {
  if (lake.y + lake.height < area.y) return y < area.y - 16;
  return lake.x < area.x ? x < area.x : x > area.x + area.width;
}

/**
 * Where a card goes when it is let go with its centre at `point`. Anywhere in the middle will do for a
 * foundation, and anywhere near its column for a work pile. Near where it came from, it goes back.
 */
export function dropTarget(scene: Scene, card: Card, origin: Box, point: Point): Target | undefined {
  const nearest = (targets: Target[], distance: (box: Box) => number): Target | undefined =>
    targets.toSorted((one, other) => distance(one.box) - distance(other.box))[0];
  const across = (box: Box): number => Math.abs(centreOf(box).x - point.x);
  const direct = (box: Box): number => Math.hypot(across(box), centreOf(box).y - point.y);
  if (isTowardsLake(scene, point)) return nearest(lakeTargets(scene, card), direct);
  const reach = Math.min(REACH * origin.width, across(origin));
  const target = nearest(
    pileTargets(scene, card).filter(({ box }) => across(box) < reach),
    across,
  );
  // A joker that is let go on a pile is meant to go on it. Only over its top edge could it be meant to go under.
  const on = target?.commands.filter((move) => !isUnder(move)) ?? [];
  const atTopEdge = target !== undefined && point.y < target.box.y + origin.height / 4;
  return target && on.length > 0 && !atTopEdge ? { ...target, commands: on } : target;
}

export const canTurn = (view: View, seat: number): boolean => isLegal(view, seat, { type: 'turn' });
