import { applyMigrations, openStorage } from './backends.js';
import { Lifetime } from './lifetime.js';
import { readSettings } from './settings.js';

export function migrate(): Promise<void> {
  return Lifetime.run(async (lifetime) => {
    const applied = await applyMigrations(await openStorage(readSettings(process.env), 'either', lifetime));
    console.log(applied.length === 0 ? 'The database is up to date.' : `Applied ${applied.join(', ')}.`);
  });
}
