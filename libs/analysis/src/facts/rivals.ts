import type { Occupant } from '@nertz/domain';
import type { Rivals } from '@nertz/protocol';

type Rival = Pick<Occupant, 'id' | 'kind' | 'bot'>;

/** A house bot's id means nothing outside its match, so it goes by its level. */
export const opponentKey = ({ id, bot }: Rival): string => bot ?? id ?? '';

export const rivalsOf = (rivals: readonly Rival[]): Rivals => ({
  opponents: [...new Set(rivals.map(opponentKey))].sort(),
  humanRivals: rivals.some(({ kind }) => kind === 'human'),
});
