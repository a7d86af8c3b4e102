import {
  bottomOf,
  builds,
  type Code,
  NONE,
  type Position,
  type Source,
  stepsBetween,
  topOf,
} from '@nertz/bots';
import type { ModelSeat } from './model-seat.js';
import type { ModelTable } from './model-table.js';

function pileFor({ work }: Position, card: Code): Code[] | undefined {
  // The hottest loop of a report: `find` is slower.
  for (let index = 0; index < work.length; index++) {
    const pile = work[index];
    if (pile !== undefined && builds(card, topOf(pile))) return pile;
  }
  return undefined;
}

function buildOn(seat: ModelSeat, from: Source, card: Code): boolean {
  const pile = pileFor(seat.position, card);
  if (pile !== undefined) seat.build(from, card, pile, false);
  return pile !== undefined;
}

function fillSpace(table: ModelTable, seat: ModelSeat, from: Source, card: Code): boolean {
  const { work } = seat.position;
  for (const space of work) {
    if (space.length > 0) continue;
    const above = table.rules.slideUnder ? work.find((pile) => builds(bottomOf(pile), card)) : undefined;
    seat.build(from, card, above ?? space, above !== undefined);
    return true;
  }
  return false;
}

function play(table: ModelTable, seat: ModelSeat, from: Source, card: Code): boolean {
  if (!seat.position.plays(card)) return false;
  table.play(seat, from, card);
  return true;
}

function playFromWork(table: ModelTable, seat: ModelSeat, unseen: Code): boolean {
  const { work } = seat.position;
  for (let from = 0; from < work.length; from++) {
    const card = topOf(work[from] ?? []);
    if (card !== unseen && play(table, seat, from, card)) return true;
  }
  return false;
}

/** Shifts a run only to open a space or to free a card that plays, so it never shuttles. */
function shiftRun(seat: ModelSeat, unseen: Code): boolean {
  const { position } = seat;
  for (const pile of position.work) {
    for (let depth = 0; depth < pile.length; depth++) {
      if (depth > 0) {
        const freed = pile[depth - 1] ?? NONE;
        if (!position.plays(freed) || freed === unseen) continue;
      }
      const card = pile[depth] ?? NONE;
      const target = card === unseen ? undefined : pileFor(position, card);
      if (target === undefined) continue;
      seat.shift(pile, depth, target);
      return true;
    }
  }
  return false;
}

function useLayout(table: ModelTable, seat: ModelSeat, unseen: Code): boolean {
  const card = topOf(seat.position.nertz);
  const nertzMoves =
    card !== NONE &&
    card !== unseen &&
    (play(table, seat, 'nertz', card) ||
      buildOn(seat, 'nertz', card) ||
      fillSpace(table, seat, 'nertz', card));
  return nertzMoves || playFromWork(table, seat, unseen) || shiftRun(seat, unseen);
}

/** Whether a waste card, once in a work pile, could come to take the Nertz card or a whole pile. */
function isUseful({ nertz, work }: Position, card: Code): boolean {
  if (stepsBetween(topOf(nertz), card) < Infinity) return true;
  for (const pile of work) if (stepsBetween(bottomOf(pile), card) < Infinity) return true;
  return false;
}

/** Whether a card that shows could go to a foundation. */
export const seesPlay = ({ position }: ModelSeat): boolean =>
  position.plays(position.waste) ||
  position.plays(topOf(position.nertz)) ||
  position.work.some((pile) => position.plays(topOf(pile)));

/** Makes one move by the classic advice, as a `hard` bot would. False if it calls instead. */
export function act(table: ModelTable, seat: ModelSeat): boolean {
  const blind = seat.blindFor > 0;
  const unseen = blind ? seat.overlooked : NONE;
  if (blind) seat.blindFor--;
  const emptied = seat.position.nertz.length === 0;
  if (emptied && table.rules.autoCall) return false;
  if (seat.quietAt !== table.landed) {
    if (useLayout(table, seat, unseen)) return true;
    if (!blind) seat.quietAt = table.landed;
  }
  const { waste } = seat.position;
  const card = waste === unseen ? NONE : waste;
  if (play(table, seat, 'waste', card)) return true;
  if (emptied && !(blind && unseen === NONE)) return false;
  const pile = pileFor(seat.position, card);
  if (pile !== undefined && (seat.stalled || isUseful(seat.position, card)))
    seat.build('waste', card, pile, false);
  else seat.turn(table.rules.turnCount);
  return true;
}
