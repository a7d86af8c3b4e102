import type { MatchSummary, Player } from '@nertz/protocol';
import { MatchStore, PlayerStore, TournamentLog, TournamentStore } from '@nertz/store';
import type { TournamentState } from '@nertz/tournament';
import { UserError } from '../user-error.js';
import { playerTable } from './listings.js';
import type { Operator } from './operator.js';

type NameLookUp = 'findAllLike' | 'findByName';

const ID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;

/**
 * The one player whom the operator means. It may be an erased one only if it was given by id.
 * @param lookUp By default "bob" also fits "Bob", so that no slip of a key bans or erases the wrong one.
 */
export async function findPlayer(
  { database, admin }: Operator,
  typed: string,
  lookUp: NameLookUp = 'findAllLike',
): Promise<Player> {
  const players = new PlayerStore(database);
  const byId = await players.find(ID.exec(typed)?.[0] ?? '');
  const [player, ...namesakes] = byId === null ? await players[lookUp](typed) : [byId];
  if (player === undefined) throw new UserError(`No player has the id or name ${JSON.stringify(typed)}`);
  if (namesakes.length === 0) return player;
  const records = await admin.recordsOf([player, ...namesakes].map(({ id }) => id));
  throw new UserError(
    `Several players have that name, so nothing was done. Give one of their ids, newest first:\n${playerTable(records)}`,
  );
}

export async function findUnerasedPlayer(
  operator: Operator,
  typed: string,
  lookUp?: NameLookUp,
): Promise<Player> {
  const player = await findPlayer(operator, typed, lookUp);
  if ((await new PlayerStore(operator.database).standingOf(player.id)) !== 'erased') return player;
  throw new UserError(`The account ${player.id} has been erased`);
}

/** The id in a link, or else its last part, which may be a code. */
const keyIn = (typed: string): string =>
  ID.exec(typed)?.[0] ??
  typed
    .replace(/[?#].*/, '')
    .split('/')
    .findLast(Boolean) ??
  '';

export async function findMatch({ database }: Operator, typed: string): Promise<MatchSummary | null> {
  const [matches, key] = [new MatchStore(database), keyIn(typed)];
  // A match and a tournament may have the same code, and then only a link tells them apart.
  return /\/t\//.test(typed) ? null : ((await matches.find(key)) ?? matches.findByCode(key));
}

export async function findTournament({ database }: Operator, typed: string): Promise<TournamentState> {
  const id = await new TournamentStore(database).idOf(keyIn(typed));
  if (id !== null) return new TournamentLog(database).read(id);
  throw new UserError(`No match or tournament has the id or code ${JSON.stringify(typed)}`);
}
