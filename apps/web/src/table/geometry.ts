/** A card's height over its width. */
export const ASPECT = 1.4;
/** A narrower card has a large rank and no picture, so more of it must show in a pile. */
export const SMALL_CARD = 36;
const SMALLEST_OWN_CARD = 44;
const SMALLEST_RIVAL_CARD = 19;
const PLATE_HEIGHT = 31;
const PANEL_PADDING = 6;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Point, Size {}

/** Where one seat's piles lie. Each point is a card's top left corner. */
export interface LayoutPlan {
  readonly cardWidth: number;
  readonly nertz: Point;
  readonly work: readonly Point[];
  readonly waste: Point;
  readonly stock: Point;
  /** The longest work pile ends above this line. */
  readonly floor: number;
}

export interface RivalPlan {
  readonly panel: Box;
  /** Null where there is room only for a name and a count. */
  readonly layout: LayoutPlan | null;
}

export interface TablePlan {
  readonly rivals: readonly RivalPlan[];
  readonly lake: Box;
  /** The strip above the large layout, for its name and its buttons. */
  readonly rail: Box;
  readonly area: Box;
  readonly layout: LayoutPlan;
}

export const cardBox = ({ x, y }: Point, width: number): Box => ({ x, y, width, height: width * ASPECT });
export const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });
export const boxStyle = ({ x, y, width, height }: Box): Record<'left' | 'top' | keyof Size, number> => ({
  left: x,
  top: y,
  width,
  height,
});

/** How far each card of a pile of `count` lies below the one before. */
export function fanStep({ cardWidth, nertz, floor }: LayoutPlan, count: number): number {
  const room = floor - nertz.y - cardWidth * ASPECT;
  return Math.min(cardWidth * (cardWidth < SMALL_CARD ? 0.62 : 0.4), room / Math.max(count - 1, 1));
}

/** The width of a row of piles with its usual gaps, in card widths. */
const spanOf = (columns: number): number => columns + 0.08 * (columns + 2);

/** The Nertz pile, the work piles, then the waste and the stock: side by side, or one above the other. */
function planLayout(area: Box, cardWidth: number, piles: number, stacked: boolean): LayoutPlan {
  const columns = piles + (stacked ? 2 : 3);
  const gap = Math.min(cardWidth * 0.14, (area.width - columns * cardWidth) / (columns + 2));
  const left = area.x + (area.width - columns * cardWidth - (columns + 2) * gap) / 2;
  const at = (column: number, gutters: number): Point => ({
    x: left + column * (cardWidth + gap) + gutters * 1.5 * gap,
    y: area.y,
  });
  const waste = at(piles + 1, 2);
  return {
    cardWidth,
    nertz: at(0, 0),
    work: Array.from({ length: piles }, (_, pile) => at(pile + 1, 1)),
    waste,
    stock: stacked ? { x: waste.x, y: waste.y + cardWidth * ASPECT + 26 } : at(piles + 2, 2),
    floor: area.y + area.height,
  };
}

/** `count` boxes in centred rows. */
function tile(room: Box, count: number, columns: number, size: Size, gap: number): Box[] {
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, count - row * columns);
    const left = room.x + (room.width - inRow * (size.width + gap) + gap) / 2;
    return {
      x: left + (index % columns) * (size.width + gap),
      y: room.y + row * (size.height + gap),
      ...size,
    };
  });
}

function planRivals(room: Box, count: number, piles: number, largest: number): RivalPlan[] {
  const gap = room.width < 600 ? 4 : 8;
  const span = spanOf(piles + 3);
  const frame = PLATE_HEIGHT + PANEL_PADDING;
  const share = (length: number, parts: number): number => (length + gap) / parts - gap;
  const inRows = (rows: number): { columns: number; cardWidth: number; height: number } => {
    const columns = Math.ceil(count / rows);
    const height = share(room.height, rows);
    const across = (share(room.width, columns) - 2 * PANEL_PADDING) / span;
    return { columns, height, cardWidth: Math.min(largest, across, (height - frame) / 2.2) };
  };
  const [one, two] = [inRows(1), inRows(2)];
  const { columns, cardWidth, height } = two.cardWidth > one.cardWidth * 1.25 ? two : one;
  if (cardWidth < SMALLEST_RIVAL_CARD) {
    const perRow = Math.ceil(count / Math.ceil(count / Math.max(1, Math.floor(room.width / 86))));
    const chip = { width: Math.min(220, share(room.width, perRow)), height: 32 };
    return tile(room, count, perRow, chip, gap).map((panel) => ({ panel, layout: null }));
  }
  const size = {
    width: cardWidth * span + 2 * PANEL_PADDING,
    height: Math.min(height, frame + cardWidth * 3.3),
  };
  return tile(room, count, columns, size, gap).map((panel) => {
    const area = {
      x: panel.x + PANEL_PADDING,
      y: panel.y + PLATE_HEIGHT,
      width: panel.width - 2 * PANEL_PADDING,
      height: panel.height - frame,
    };
    return { panel, layout: planLayout(area, cardWidth, piles, false) };
  });
}

const bottomOf = (rivals: readonly RivalPlan[]): number =>
  Math.max(0, ...rivals.map(({ panel }) => panel.y + panel.height));

function ownCardWidth(width: number, columns: number, largest: number): number {
  const comfortable = Math.min(width / spanOf(columns), largest);
  return Math.min(Math.max(comfortable, SMALLEST_OWN_CARD), width / columns);
}

/** Rivals at the top, the foundations in the middle, the large layout at the bottom. */
function planUpright({ width, height }: Size, rivalCount: number, piles: number): TablePlan {
  const narrow = width < 640;
  const margin = narrow ? 5 : 14;
  const inner = width - 2 * margin;
  const cardWidth = ownCardWidth(inner, piles + (narrow ? 2 : 3), Math.min(height * 0.118, 124));
  // On a narrow screen the stock lies below the waste, and each has a caption.
  const areaHeight = Math.max(
    Math.min(cardWidth * 4.7, height * 0.41),
    narrow ? 2 * cardWidth * ASPECT + 44 : 0,
  );
  const area = { x: margin, y: height - margin - areaHeight, width: inner, height: areaHeight };
  const layout = planLayout(area, cardWidth, piles, narrow);
  const railWidth = layout.stock.x + cardWidth - layout.nertz.x;
  // A large screen has the keys' names between the rail and the piles.
  const rail = {
    x: layout.nertz.x,
    y: area.y - (width >= 800 && height >= 516 ? 60 : 48),
    width: railWidth,
    height: 40,
  };
  const room = { x: margin, y: 4, width: inner, height: height * (narrow ? 0.23 : 0.17) };
  const rivals = planRivals(room, rivalCount, piles, Math.max(cardWidth * 0.55, 36));
  const top = bottomOf(rivals) + margin;
  return { rivals, lake: { x: margin, y: top, width: inner, height: rail.y - 6 - top }, rail, area, layout };
}

/** A phone held sideways: rivals and foundations on the left, the large layout on the right. */
function planSideways({ width, height }: Size, rivalCount: number, piles: number): TablePlan {
  const margin = 6;
  const areaWidth = Math.max(width * 0.5, spanOf(piles + 2) * SMALLEST_OWN_CARD);
  const rail = { x: width - margin - areaWidth, y: 0, width: areaWidth, height: 40 };
  const area = { ...rail, y: 46, height: height - 46 - margin };
  const cardWidth = ownCardWidth(areaWidth, piles + 2, area.height / 4);
  const room = { x: margin, y: 4, width: rail.x - 3 * margin, height: height * 0.3 };
  const rivals = planRivals(room, rivalCount, piles, cardWidth * 0.55);
  const top = bottomOf(rivals) + margin;
  const lake = { ...room, y: top, height: height - margin - top };
  return { rivals, lake, rail, area, layout: planLayout(area, cardWidth, piles, true) };
}

/** It depends on the screen and the size of the table alone, so nothing shifts under a finger during a hand. */
export function planTable(size: Size, seats: number, piles: number): TablePlan {
  const sideways = size.height < 460 && size.width > size.height * 1.4;
  return (sideways ? planSideways : planUpright)(size, seats - 1, piles);
}
