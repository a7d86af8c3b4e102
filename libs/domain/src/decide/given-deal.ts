import { isJoker } from '../cards.js';
import type { DealtLayout } from '../deal.js';
import { type Refusal, refuse } from '../refusal.js';
import type { Rules } from '../rules.js';
import type { Seating } from '../view.js';

const needs = (field: string, value: string | number | boolean): Refusal =>
  refuse('invalid', `${field}: Must be ${value} to play this deal again.`, { field });

/** A match that plays an earlier deal again keeps the rules and seats that fit those cards. */
export function checkGivenDeal(
  deal: readonly DealtLayout[] | undefined,
  rules: Rules,
  seats: readonly Seating[],
): Refusal | undefined {
  if (deal === undefined) return undefined;
  if (seats.length !== deal.length) return needs('seats', `${deal.length} seats`);
  if (rules.maxHands !== 1) return needs('rules.maxHands', 1);
  const decks = deal.map(({ nertz, work, stock }) => [...nertz, ...work.flat(), ...stock]);
  if (decks.some((deck) => deck.some(isJoker) !== rules.jokers)) return needs('rules.jokers', !rules.jokers);
  if (rules.sameDeal && new Set(decks.map(String)).size > 1) return needs('rules.sameDeal', false);
  for (const [seat, { nertz, work }] of deal.entries()) {
    const handicap = seats[seat]?.nertzPileSize ?? null;
    if (work.length !== rules.workPiles) return needs('rules.workPiles', work.length);
    if (nertz.length !== (handicap ?? rules.nertzPileSize))
      return needs(`seats.${seat}.nertzPileSize`, nertz.length);
  }
  return undefined;
}
