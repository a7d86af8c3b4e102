import './no-eval.js';
import { readReplay } from '@nertz/analysis/verify';
import type { Replay } from '@nertz/protocol';
import { errorOf, verify } from './verify.js';

/** Only a sound replay is shown, since the table trusts its events. */
export async function readReplayFile(file: File): Promise<{ replay: Replay; finding: string }> {
  const replay = await readReplay(file.stream());
  if ('ok' in replay) throw errorOf(replay);
  return { replay, finding: verify(replay) };
}
