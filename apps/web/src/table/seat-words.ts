import type { Occupant, PlayerView, SeatView } from '@nertz/domain';
import { cardName, counted } from '../cards/card-names.js';

/** Keeps a right-to-left name from reordering the sentence around it. */
export const isolated = (name: string): string =>
  /[\u0590-\u08ff\u200f-\u202e\u2066-\u2069\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;

export const seatName = ({ players }: { readonly players: readonly Pick<Occupant, 'name'>[] }): string =>
  players.map(({ name }) => isolated(name ?? 'Open place')).join(' & ');

/** A minus sign is easier to see than a hyphen. */
export const points = (value: number): string => String(value).replace('-', '−');

/** What the table should know about a player just now. */
export function playerState({ resigned, standIn, present, vote, kind }: PlayerView): string | null {
  if (vote) return 'stuck';
  if (resigned) return 'resigned';
  if (standIn) return 'stand-in';
  return kind === 'human' && !present ? 'away' : null;
}

/** A layout, for those who cannot see it. */
export function describeLayout({ nertz, waste, work, stock }: SeatView): string {
  const piles = work.map(
    (pile, index) => `Work pile ${index + 1}: ${pile.map(cardName).join(', ') || 'empty'}.`,
  );
  return [
    nertz.top === null ? '' : `Nertz pile: ${cardName(nertz.top)}.`,
    ...piles,
    waste.top === null ? '' : `Waste: ${cardName(waste.top)}.`,
    `Stock: ${counted(stock.count, 'card')}.`,
  ].join(' ');
}
