import {
  type DealtLayout,
  FACES,
  JOKERS,
  type MatchEvent,
  RULE_RANGES,
  type Rules,
  type Seating,
} from '@nertz/domain';
import { type Fault, fault } from './fault.js';

interface Table {
  readonly rules: Rules;
  readonly seats: readonly Seating[];
}

function layoutFault(
  { nertz, work, stock }: DealtLayout,
  { rules, seats }: Table,
  seat: number,
): string | null {
  const size = seats[seat]?.nertzPileSize ?? rules.nertzPileSize;
  const [least, most] = RULE_RANGES.nertzPileSize;
  if (size < least || size > most) return `a Nertz pile has ${least} to ${most} cards`;
  if (nertz.length !== size) return `its Nertz pile must have ${size} cards`;
  if (work.length !== rules.workPiles || work.some((pile) => pile.length !== 1)) {
    return `it must have ${rules.workPiles} work piles of one card`;
  }
  const deck = rules.jokers ? [...FACES, ...JOKERS] : FACES;
  const cards = [...nertz, ...work.flat(), ...stock];
  const whole = cards.length === deck.length && deck.every((card) => cards.includes(card));
  return whole ? null : 'its cards are not one whole deck';
}

function dealFault(layouts: readonly DealtLayout[], table: Table): string | null {
  if (layouts.length !== table.seats.length) return `There must be ${table.seats.length} layouts.`;
  for (const [seat, layout] of layouts.entries()) {
    const cause = layoutFault(layout, table, seat);
    if (cause !== null) return `Seat ${seat} is misdealt: ${cause}.`;
  }
  const decks = new Set(layouts.map(({ nertz, work, stock }) => [nertz, work, stock].join()));
  return table.rules.sameDeal && decks.size > 1 ? 'Under sameDeal, every seat gets the same shuffle.' : null;
}

/** The first deal that no shuffle could give. This much can be checked without the seed. */
export function firstMisdeal(created: Table, log: readonly MatchEvent[]): Fault | null {
  let { rules, seats } = created;
  for (const [index, event] of log.entries()) {
    if ('rules' in event) rules = event.rules;
    if ('seats' in event) seats = event.seats;
    const layouts = event.type === 'MatchCreated' ? event.deal : event.type === 'HandDealt' && event.layouts;
    const cause = layouts ? dealFault(layouts, { rules, seats }) : null;
    if (cause !== null) return fault('unsound', `${event.type}: ${cause}`, index + 1);
  }
  return null;
}
