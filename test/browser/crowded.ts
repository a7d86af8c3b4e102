const RANKS = 'A23456789TJQK';

/** From a King down, in two suits by turns. */
const run = (length, suits) => Array.from({ length }, (_, depth) => RANKS[12 - depth] + suits[depth % 2]);

/**
 * The view with the most that a screen has to hold: every foundation open, and a work pile from King to Ace at
 * every seat. No real deal can be steered there. No seat's card appears twice.
 */
export function crowded(view) {
  const foundations = view.seats.flatMap((_, seat) =>
    ['C', 'D', 'H', 'S'].map((suit) => {
      const rank = 2 * (seat % 3) + (suit === 'S' ? 1 : 0);
      return { closed: false, cards: [{ card: RANKS[rank] + suit, seat }] };
    }),
  );
  const piles = [run(13, 'SH'), run(6, 'DC'), [], run(3, 'HS'), ['KC'], ['QD']];
  const seats = view.seats.map((seat, index) => ({
    ...seat,
    nertz: { count: 13 - ((index * 5) % 12), top: 'TD' },
    work: piles.slice(0, view.rules.workPiles),
    stock: { count: 9 },
    waste: { count: 6, top: 'JC' },
  }));
  return { ...view, foundations, seats };
}
