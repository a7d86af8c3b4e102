import './no-eval.js';
import { readReplay } from '@nertz/analysis/verify';
import type { Replay } from '@nertz/protocol';
import { errorOf, verify } from './verify.js';

const LARGEST_FILE_MB = 100;

/** Only a sound replay is shown, since the table trusts its events. */
export async function readReplayFile(file: File): Promise<{ replay: Replay; finding: string }> {
  if (file.size > LARGEST_FILE_MB * 2 ** 20)
    throw new Error(`It is over ${LARGEST_FILE_MB} MB, far more than any match.`);
  const replay = await readReplay(file.stream());
  if ('ok' in replay) throw errorOf(replay);
  return { replay, finding: verify(replay) };
}
