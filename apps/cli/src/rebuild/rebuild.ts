import { Rebuild } from '@nertz/projections';
import { isOutage } from '@nertz/store';
import { openStorage, requireData, requireSchema } from '../service/backends.js';
import { Lifetime } from '../service/lifetime.js';
import { readSettings } from '../service/settings.js';
import { messageOf, UserError } from '../user-error.js';

const REPORT_EVERY_MS = 1000;

export function rebuild({ restart = false }: { restart?: boolean }): Promise<void> {
  return Lifetime.run(async (lifetime) => {
    const storage = await openStorage(requireData(readSettings(process.env)), 'either', lifetime);
    await requireSchema(storage);
    let reportedAt = -Infinity;
    let failures = 0;
    const { matches, rated } = await new Rebuild(storage.database)
      .run({
        restart,
        onResume: (progress) =>
          console.log(`Resuming an earlier rebuild. Matches done: ${progress.matches}.`),
        onProgress(stage, done, total) {
          if (done < total && performance.now() - reportedAt < REPORT_EVERY_MS) return;
          reportedAt = performance.now();
          console.log(`${stage}: ${done} of ${total}`);
        },
        onFailure(matchId, error) {
          failures++;
          console.error(`Cannot rebuild match ${matchId}: ${messageOf(error)}`);
        },
      })
      .catch((error: unknown) => {
        if (!isOutage(error)) throw error;
        throw new UserError(`Lost the database: ${messageOf(error)}. Run "nertz rebuild" again to resume`);
      });
    if (failures > 0) throw new UserError(`Matches that could not be rebuilt: ${failures} of ${matches}`);
    console.log(`The rebuild is complete. Matches: ${matches}. Rated: ${rated}.`);
  });
}
