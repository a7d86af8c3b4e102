import { type Card, cardOf, itemAt, type LaidCard, type SeatView } from '@nertz/domain';
import type { Cut } from '../cards/card-index.js';
import { type Box, fanStep, type LayoutPlan, type Point, SMALL_CARD } from './geometry.js';
import { rivalSeat, type Scene } from './scene.js';

/** One drawn card. It keeps its id from pile to pile, which is all that it takes to make it fly. */
export interface Sprite extends Point {
  readonly id: string;
  readonly seat: number;
  readonly width: number;
  readonly z: number;
  /** `blank` is a face-up card that is covered, or not yet known. */
  readonly shows: LaidCard | 'back' | 'blank';
  readonly cut: Cut;
  readonly look?: 'thick' | 'played' | 'closing' | 'offstage' | 'turning';
}

export const spriteId = (seat: number, card: LaidCard): string => `${seat}:${cardOf(card)}`;

const cutFor = (width: number): Cut => (width < SMALL_CARD ? 'small' : 'full');

function faceUp(seat: number, card: LaidCard, { x, y }: Point, width: number, z: number): Sprite {
  return { id: spriteId(seat, card), seat, x, y, width, z, shows: card, cut: cutFor(width) };
}

function fan(seat: number, cards: readonly LaidCard[], { x, y }: Point, plan: LayoutPlan): Sprite[] {
  const step = fanStep(plan, cards.length);
  return cards.map((card, depth) => {
    const sprite = faceUp(seat, card, { x, y: y + depth * step }, plan.cardWidth, 2 + depth);
    const strip = Math.round((100 * step) / plan.cardWidth);
    return depth === cards.length - 1 || strip > 60 ? sprite : { ...sprite, cut: strip };
  });
}

function layoutSprites(seat: number, { nertz, waste, stock, work }: SeatView, plan: LayoutPlan): Sprite[] {
  const width = plan.cardWidth;
  const heap = (pile: 'nertz' | 'waste' | 'stock', count: number, shows: 'back' | 'blank'): Sprite[] => {
    const look = count > 1 ? 'thick' : undefined;
    return count > 0
      ? [{ id: `${seat}:${pile}`, seat, ...plan[pile], width, z: 1, shows, cut: 'full', look }]
      : [];
  };
  const top = (card: Card | null, at: Point): Sprite[] => (card ? [faceUp(seat, card, at, width, 30)] : []);
  return [
    ...heap('nertz', nertz.count - (nertz.top ? 1 : 0), 'back'),
    ...heap('waste', waste.count - (waste.top ? 1 : 0), 'blank'),
    ...heap('stock', stock.count, 'back'),
    ...top(nertz.top, plan.nertz),
    ...top(waste.top, plan.waste),
    ...plan.work.flatMap((at, pile) => fan(seat, work[pile] ?? [], at, plan)),
  ];
}

/** A rival who is only a name still has cards to fly from it. */
function offstageSprites(seat: number, { nertz, waste, work }: SeatView, { x, y }: Box): Sprite[] {
  return [nertz.top, waste.top, ...work.map((pile) => pile.at(-1))].flatMap((card) =>
    card ? [{ ...faceUp(seat, card, { x: x + 4, y: y + 2 }, 20, 1), look: 'offstage' as const }] : [],
  );
}

function lakeSprites({ view, slots }: Scene): Sprite[] {
  return slots.flatMap(({ box, foundation }) => {
    if (foundation === null) return [];
    const { cards, closed } = itemAt(view.foundations, foundation);
    // The cards beneath show while the top one is still in the air.
    return cards.slice(closed ? -1 : -3).map(({ card, seat }, depth, shown) => ({
      ...faceUp(seat, card, box, box.width, 40 + cards.length - shown.length + depth),
      cut: box.width < 52 ? 'small' : 'full',
      look: closed ? 'closing' : 'played',
    }));
  });
}

/** Every card to draw, in an order that never changes: a node that moved in the page would lose its flight. */
export function spritesOf(scene: Scene, turning: boolean): Sprite[] {
  const { view, seat, layout } = scene;
  const own = itemAt(view.seats, seat);
  const rivals = scene.rivals.flatMap((rival, panel) => {
    const index = rivalSeat(scene, panel);
    const cards = itemAt(view.seats, index);
    return rival.layout
      ? layoutSprites(index, cards, rival.layout)
      : offstageSprites(index, cards, rival.panel);
  });
  const sprites = [...rivals, ...layoutSprites(seat, own, layout), ...lakeSprites(scene)];
  if (turning && own.waste.count > 0 && own.waste.top === null) {
    const id = `${seat}:turn-${own.waste.count}`;
    sprites.push({
      id,
      seat,
      ...layout.waste,
      width: layout.cardWidth,
      z: 31,
      shows: 'back',
      cut: 'full',
      look: 'turning',
    });
  }
  const latest = new Map(sprites.map((sprite) => [sprite.id, sprite]));
  return [...latest.values()].sort((one, other) => (one.id < other.id ? -1 : 1));
}
