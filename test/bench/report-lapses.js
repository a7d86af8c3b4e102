import { foundationFor, isLegal } from '#nertz/domain';

export const TURN = { type: 'turn' };

/**
 * Ways to fail to make the move `good`. Each gives the card that is neglected and any choice made instead,
 * or null where it does not apply.
 */
export const LAPSES = {
  'Nertz card ignored': (good, { nertz }) => (good.card === nertz.top ? { card: good.card } : null),
  'work card ignored': (good, { work }) =>
    good.type === 'play' && work.some((pile) => pile.at(-1) === good.card) ? { card: good.card } : null,
  'space spent on the waste': (good, { nertz, waste, work }) =>
    good.card === nertz.top && work[good.pile]?.length === 0 && waste.top !== null
      ? { card: good.card, choice: { ...good, card: waste.top } }
      : null,
  'space not made': (good, { work }) =>
    good.type === 'move' &&
    work.every((pile) => pile.length > 0) &&
    work.some((pile) => pile[0] === good.card)
      ? { card: good.card }
      : null,
  'play turned past': (good, { waste }) =>
    good.type === 'play' && good.card === waste.top ? { card: good.card, choice: TURN } : null,
};

const TWIN_SUITS = { C: 'S', S: 'C', D: 'H', H: 'D' };

/** A work pile in which a card passes for one that goes nowhere. `expert` needs piles that could exist. */
function disguised(pile, card, foundations) {
  const depth = pile.indexOf(card);
  if (depth <= 0) return depth === 0 ? pile.with(0, 'KS') : pile;
  const twin = card.slice(0, -1) + TWIN_SUITS[card.at(-1)];
  return foundationFor(foundations, twin) === null ? pile.with(depth, twin) : ['KS'];
}

/** What a policy does when it has no eye for some cards. */
export function without(cards, policy, situation) {
  const { view, seat } = situation;
  const layout = view.seats[seat];
  const hidden = (pile) => (cards.includes(pile.top) ? { ...pile, top: null } : pile);
  const seen = {
    ...layout,
    nertz: hidden(layout.nertz),
    waste: hidden(layout.waste),
    work: layout.work.map((pile) =>
      cards.reduce((left, card) => disguised(left, card, view.foundations), pile),
    ),
  };
  const choice = policy({ ...situation, view: { ...view, seats: view.seats.with(seat, seen) } });
  return choice?.card !== undefined && isLegal(view, seat, choice) ? choice : null;
}
