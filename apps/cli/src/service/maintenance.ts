import { PlayerStore } from '@nertz/store';
import { UserError } from '../user-error.js';
import { applyMigrations, openStorage, requireData, requireSchema } from './backends.js';
import { Lifetime } from './lifetime.js';
import { readSettings } from './settings.js';

export function migrate(): Promise<void> {
  return Lifetime.run(async (lifetime) => {
    const applied = await applyMigrations(await openStorage(readSettings(process.env), 'either', lifetime));
    console.log(applied.length === 0 ? 'The database is up to date.' : `Applied ${applied.join(', ')}.`);
  });
}

export function token(idOrName: string): Promise<void> {
  return Lifetime.run(async (lifetime) => {
    const storage = await openStorage(requireData(readSettings(process.env)), 'either', lifetime);
    await requireSchema(storage);
    const players = new PlayerStore(storage.database);
    const byId = await players.find(idOrName);
    const [player, ...namesakes] = byId === null ? await players.findByName(idOrName) : [byId];
    if (player === undefined) throw new UserError(`No player has the id or name ${JSON.stringify(idOrName)}`);
    if (namesakes.length > 0) {
      const ids = [player, ...namesakes].map(({ id }) => id).join(', ');
      throw new UserError(`Several players have that name. Give one of their ids, newest first: ${ids}`);
    }
    if (byId === null && player.name !== idOrName)
      console.error(`This is the token of ${JSON.stringify(player.name)}, whose id is ${player.id}.`);
    console.log(await players.replaceToken(player.id));
  });
}
