import { EarlyCallers } from './early-callers.js';
import { Lifetime } from './lifetime.js';
import { runEmbedded } from './run-embedded.js';
import { readSettings } from './settings.js';

/** Loading code is most of a start, so each part begins as soon as its own is there. */
export function serve({ lan = false }: { lan?: boolean }): Promise<void> {
  return Lifetime.serve(async (lifetime) => {
    const settings = readSettings(lan ? { ...process.env, HOST: '0.0.0.0' } : process.env);
    const isEmbedded = settings.DATABASE_URL === undefined;
    const early = isEmbedded ? new EarlyCallers(settings.HOST, settings.PORT) : null;
    let starting: Promise<string> | undefined;
    if (isEmbedded) {
      await new Promise<void>((opening) => {
        starting = runEmbedded(settings.NERTZ_DATA_DIR, lifetime, opening);
        // `openStorage` explains a failure.
        starting.catch(() => opening());
      });
    }
    const [{ openStorage }, { runAll }] = await Promise.all([import('./backends.js'), import('./roles.js')]);
    const storage = await openStorage(settings, starting ?? 'start', lifetime, { serving: true });
    await runAll(settings, storage, lifetime, { lan, early });
  });
}
