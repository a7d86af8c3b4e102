import { type Foundation, itemAt, type Suit, suitOf, topFace } from '@nertz/domain';
import { ASPECT, type Box, cardBox } from './geometry.js';

const SUIT_ORDER: readonly Suit[] = ['S', 'H', 'C', 'D'];
const GAP = 0.1;
/** Around the slots, in card widths. */
const PADDING = 0.14;

export interface Slot {
  readonly suit: Suit;
  readonly box: Box;
  /** The index of the foundation that lies here, or lay here until its King. */
  readonly foundation: number | null;
}

/** The four suits in a grid `across` wide, each a block of slots `columns` wide. */
function arrange(room: Box, perSuit: number, across: number, columns: number, largest: number): Box[][] {
  const down = SUIT_ORDER.length / across;
  const rows = Math.ceil(perSuit / columns);
  const gutter = columns > 1 && across > 1 ? 0.2 : 0;
  const blockWidth = columns * (1 + GAP) + gutter;
  const blockHeight = rows * (ASPECT + GAP);
  const [spanX, spanY] = [across * blockWidth - gutter - GAP, down * blockHeight - GAP];
  const width = Math.min(largest, room.width / (spanX + 2 * PADDING), room.height / (spanY + 2 * PADDING));
  const left = room.x + (room.width - spanX * width) / 2;
  const top = room.y + (room.height - spanY * width) / 2;
  return SUIT_ORDER.map((_suit, block) =>
    Array.from({ length: perSuit }, (_, slot) => {
      const x = (block % across) * blockWidth + (slot % columns) * (1 + GAP);
      const y = Math.floor(block / across) * blockHeight + Math.floor(slot / columns) * (ASPECT + GAP);
      return cardBox({ x: left + x * width, y: top + y * width }, width);
    }),
  );
}

/** A slot for every Ace at the table, grouped by suit so that the eye knows where to look. */
export function planLake(
  room: Box,
  foundations: readonly Foundation[],
  seats: number,
  largest: number,
): Slot[] {
  const suits = foundations.map(topFace).map((face) => (face === null ? null : suitOf(face)));
  const bySuit = SUIT_ORDER.map((suit) => suits.flatMap((other, index) => (other === suit ? [index] : [])));
  // Jokers can start more foundations than there are Aces.
  const perSuit = Math.max(seats, ...bySuit.map(({ length }) => length));
  const widthOf = (blocks: Box[][]): number => blocks[0]?.[0]?.width ?? 0;
  const oneRow = arrange(room, perSuit, 4, perSuit, largest);
  const twoRows = arrange(room, perSuit, 4, Math.ceil(perSuit / 2), largest);
  // In order of preference, unless a later one has clearly larger cards. A long row is far for the eye to travel.
  const best = [
    ...(perSuit > 3 ? [twoRows, oneRow] : [oneRow, twoRows]),
    arrange(room, perSuit, 2, perSuit, largest),
    arrange(room, perSuit, 1, perSuit, largest),
    arrange(room, perSuit, 4, 1, largest),
  ].reduce((kept, next) => (widthOf(next) > widthOf(kept) * 1.08 ? next : kept));
  return SUIT_ORDER.flatMap((suit, block) =>
    itemAt(best, block).map((box, slot) => ({ suit, box, foundation: bySuit[block]?.[slot] ?? null })),
  );
}
