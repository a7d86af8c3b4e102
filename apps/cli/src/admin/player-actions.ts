import { eraseFromMatch, knowsAllWhoAreNamed } from '@nertz/projections';
import { type Player, playerChangesSchema } from '@nertz/protocol';
import { AccountStore, blankTournaments, OrderStore, PlayerStore } from '@nertz/store';
import { UserError } from '../user-error.js';
import { findPlayer, findUnerasedPlayer } from './find.js';
import { Operator } from './operator.js';

const who = ({ name, id }: Player): string => `${JSON.stringify(name)} (${id})`;

export const ban = (typed: string): Promise<void> =>
  Operator.run(async (operator) => {
    const player = await findUnerasedPlayer(operator, typed);
    if (!(await new AccountStore(operator.database).ban(player.id)))
      return console.log(`${who(player)} is banned already.`);
    await operator.record('ban', player.id);
    const matches = (await operator.isObeyed({ playerId: player.id }))
      ? 'They are out of all unfinished matches and tournaments.'
      : 'They resign their matches as soon as a server can see to it.';
    console.log(`Banned ${who(player)}. ${matches}`);
  });

export const unban = (typed: string): Promise<void> =>
  Operator.run(async (operator) => {
    const player = await findUnerasedPlayer(operator, typed);
    if (!(await new AccountStore(operator.database).unban(player.id)))
      return console.log(`${who(player)} is not banned.`);
    await operator.record('unban', player.id);
    console.log(`Unbanned ${who(player)}. Their token works again.`);
  });

export async function rename(typed: string, typedName: string): Promise<void> {
  const { data, error } = playerChangesSchema.safeParse({ name: typedName });
  if (error) throw new UserError(`That name will not do: ${error.issues[0]?.message}`);
  await Operator.run(async (operator) => {
    const player = await findUnerasedPlayer(operator, typed);
    await new AccountStore(operator.database).rename(player.id, data.name);
    await operator.record('rename', player.id);
    await operator.isObeyed({ playerId: player.id });
    console.log(
      `Renamed ${who(player)} to ${JSON.stringify(data.name)}. Finished matches keep the old name.`,
    );
  });
}

export const erase = (typed: string): Promise<void> =>
  Operator.run(async (operator) => {
    const { database } = operator;
    const player = await findPlayer(operator, typed);
    const playerId = player.id;
    await new AccountStore(database).erase(playerId);
    await operator.record('erase', playerId);
    const obeyed = await operator.isObeyed({ playerId });
    if (!obeyed) {
      // The orders stay, for what only a table can do.
      for (const matchId of await new OrderStore(database).matchesToErase(playerId))
        await eraseFromMatch(database, matchId, playerId);
      await blankTournaments(database, playerId);
    }
    console.log(
      (await knowsAllWhoAreNamed(database))
        ? `Erased ${who(player)}, with every name, title and tag of theirs.`
        : `Erased ${who(player)}. Old lobbies that they left keep the name until a server has rebuilt its matches after the upgrade.`,
    );
    if (!obeyed) console.log('They resign their matches as soon as a server can see to it.');
  });

export const token = (typed: string): Promise<void> =>
  Operator.run(async (operator) => {
    const player = await findUnerasedPlayer(operator, typed, 'findByName');
    if (player.id !== typed.toLowerCase() && player.name !== typed)
      console.error(`This is the token of ${JSON.stringify(player.name)}, whose id is ${player.id}.`);
    const players = new PlayerStore(operator.database);
    if ((await players.standingOf(player.id)) === 'banned')
      console.error('The player is banned, so this token works only after "nertz admin unban".');
    console.log(await players.replaceToken(player.id));
    await operator.admin.record('token', player.id);
  });
