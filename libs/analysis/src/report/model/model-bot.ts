import { bottomOf, builds, type Code, leadsTo, NONE, topOf } from './codes.js';
import { type ModelSeat, NERTZ, WASTE } from './model-seat.js';
import type { ModelTable } from './model-table.js';

function pileFor({ work }: ModelSeat, card: Code): Code[] | undefined {
  for (const pile of work) if (builds(card, topOf(pile))) return pile;
  return undefined;
}

function buildOn(seat: ModelSeat, from: number, card: Code): boolean {
  const pile = pileFor(seat, card);
  if (pile !== undefined) seat.build(from, card, pile, false);
  return pile !== undefined;
}

function fillSpace(table: ModelTable, seat: ModelSeat, from: number, card: Code): boolean {
  for (const space of seat.work) {
    if (space.length > 0) continue;
    const above = table.rules.slideUnder ? seat.work.find((pile) => builds(bottomOf(pile), card)) : undefined;
    seat.build(from, card, above ?? space, above !== undefined);
    return true;
  }
  return false;
}

function play(table: ModelTable, seat: ModelSeat, from: number, card: Code): boolean {
  if (!table.plays(card)) return false;
  table.play(seat, from, card);
  return true;
}

function playFromWork(table: ModelTable, seat: ModelSeat, unseen: Code): boolean {
  for (let from = 0; from < seat.work.length; from++) {
    const card = topOf(seat.work[from] ?? []);
    if (card !== unseen && play(table, seat, from, card)) return true;
  }
  return false;
}

/** Shifts a run only to open a space or to free a card that plays, so it never shuttles. */
function shiftRun(table: ModelTable, seat: ModelSeat, unseen: Code): boolean {
  for (const pile of seat.work) {
    for (let depth = 0; depth < pile.length; depth++) {
      const card = pile[depth] ?? NONE;
      const freed = depth === 0 ? NONE : (pile[depth - 1] ?? NONE);
      if (card === unseen || (depth > 0 && (freed === unseen || !table.plays(freed)))) continue;
      const target = pileFor(seat, card);
      if (target === undefined) continue;
      seat.shift(pile, depth, target);
      return true;
    }
  }
  return false;
}

function useLayout(table: ModelTable, seat: ModelSeat, unseen: Code): boolean {
  const card = topOf(seat.nertz);
  const nertzMoves =
    card !== NONE &&
    card !== unseen &&
    (play(table, seat, NERTZ, card) || buildOn(seat, NERTZ, card) || fillSpace(table, seat, NERTZ, card));
  return nertzMoves || playFromWork(table, seat, unseen) || shiftRun(table, seat, unseen);
}

/** Whether a waste card, once in a work pile, could come to take the Nertz card or a whole pile. */
function isUseful({ nertz, work }: ModelSeat, card: Code): boolean {
  if (leadsTo(card, topOf(nertz))) return true;
  for (const pile of work) if (leadsTo(card, bottomOf(pile))) return true;
  return false;
}

/** Makes one move by the classic advice, as a `hard` bot would. False if it calls instead. */
export function act(table: ModelTable, seat: ModelSeat): boolean {
  const blind = seat.blindFor > 0;
  const unseen = blind ? seat.overlooked : NONE;
  if (blind) seat.blindFor--;
  const emptied = seat.nertz.length === 0;
  if (emptied && table.rules.autoCall) return false;
  if (seat.quietAt !== table.landed) {
    if (useLayout(table, seat, unseen)) return true;
    if (!blind) seat.quietAt = table.landed;
  }
  const card = seat.waste === unseen ? NONE : seat.waste;
  if (play(table, seat, WASTE, card)) return true;
  if (emptied && !(blind && unseen === NONE)) return false;
  const fits = pileFor(seat, card) !== undefined;
  if (fits && (seat.stalled || isUseful(seat, card))) buildOn(seat, WASTE, card);
  else seat.turn(table.rules.turnCount);
  return true;
}
