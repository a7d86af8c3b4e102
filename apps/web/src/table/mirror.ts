import type { Box, LayoutPlan, Point, TablePlan } from './geometry.js';

function moved(layout: LayoutPlan, move: (at: Point) => Point): LayoutPlan {
  const { nertz, work, waste, stock } = layout;
  return {
    ...layout,
    nertz: move(nertz),
    // The piles keep their order, since the keys 1 to 6 count from the left.
    work: work.map(move).sort((one, other) => one.x - other.x),
    waste: move(waste),
    stock: move(stock),
  };
}

/** The table for a left hand. Rivals keep their order and their own layouts, and only make room. */
export function mirrored(plan: TablePlan, tableWidth: number): TablePlan {
  const flip = (box: Box): Box => ({ ...box, x: tableWidth - box.x - box.width });
  const lake = flip(plan.lake);
  const shift = <Where extends Point>(at: Where): Where => ({ ...at, x: at.x + lake.x - plan.lake.x });
  return {
    lake,
    rail: flip(plan.rail),
    area: flip(plan.area),
    layout: moved(plan.layout, ({ x, y }) => ({ x: tableWidth - x - plan.layout.cardWidth, y })),
    rivals: plan.rivals.map(({ panel, layout }) => ({
      panel: shift(panel),
      layout: layout && moved(layout, shift),
    })),
  };
}
