import type { Occupant } from '@nertz/domain';
import type { Rivals } from '@nertz/protocol';

/** A house bot's id means nothing outside its match, so it goes by its level. */
export const opponentKey = ({ id, bot }: Occupant): string => bot ?? id ?? '';

export const rivalsOf = (rivals: readonly Occupant[]): Rivals => ({
  opponents: [...new Set(rivals.map(opponentKey))].sort(),
  humanRivals: rivals.some(({ kind }) => kind === 'human'),
});
