import type { View } from '@nertz/domain';
import { planTable, type Size, type TablePlan } from './geometry.js';
import { planLake, type Slot } from './lake.js';
import { mirrored } from './mirror.js';

/** A view laid out on a screen, from behind one seat. */
export interface Scene extends TablePlan {
  readonly view: View;
  readonly seat: number;
  readonly slots: readonly Slot[];
}

export function buildScene(view: View, seat: number, size: Size, leftHanded = false): Scene {
  const usual = planTable(size, view.seats.length, view.rules.workPiles);
  const plan = leftHanded ? mirrored(usual, size.width) : usual;
  const largest = Math.max(plan.layout.cardWidth * 0.9, 72);
  const slots = planLake(plan.lake, view.foundations, view.seats.length, largest);
  return { ...plan, view, seat, slots };
}

/** The seat of a rival's panel: they follow the large seat in order, as around a table. */
export const rivalSeat = ({ view, seat }: Scene, panel: number): number =>
  (seat + 1 + panel) % view.seats.length;
