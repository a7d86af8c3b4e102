import { startEmbedded } from '@nertz/embedded';
import { UserError } from '../user-error.js';
import type { Lifetime } from './lifetime.js';

const STOPS_WITHIN_MS = 20_000;

/** Runs the embedded database for as long as the command runs, and gives its URL. */
export async function runEmbedded(
  folder: string,
  lifetime: Lifetime,
  onOpening?: () => void,
): Promise<string> {
  const embedded = await startEmbedded(folder, { onOpening });
  lifetime.onStop(embedded.stop, STOPS_WITHIN_MS);
  void embedded.failure.then((error) =>
    lifetime.fail(new UserError(`The embedded database failed: ${error.message}`)),
  );
  return embedded.url;
}
