import { refuse } from '@nertz/domain';
import { ME, type Player } from '@nertz/protocol';
import { Refused } from '../http/refused.js';

const PLAYER_FILTERS = ['playerId', 'hostId', 'organiserId', 'opponent'] as const;

/** The query with the caller's id in each filter that says `me`. */
export function resolveMe<Query extends Partial<Record<(typeof PLAYER_FILTERS)[number], string>>>(
  query: Query,
  caller: Player | null,
): Query {
  const resolved = { ...query };
  for (const field of PLAYER_FILTERS.filter((key) => query[key] === ME)) {
    if (caller === null) {
      const message = `${field}: "me" needs a token. Send "Authorization: Bearer TOKEN", or give a player's id.`;
      throw new Refused(refuse('unauthorized', message, { field }));
    }
    Object.assign(resolved, { [field]: caller.id });
  }
  return resolved;
}
