import './no-eval.js';
import { type Fault, readReplay, type Sound, verifyReplay } from '@nertz/analysis/verify';
import type { Replay } from '@nertz/protocol';
import { counted } from '../cards/card-names.js';

const LARGEST_FILE_MB = 100;

const errorOf = ({ seq, message }: Fault): Error =>
  new Error(seq === null ? message : `Event ${seq}: ${message}`);

function describe({ complete, events, hands, races }: Sound): string {
  const judged = `${counted(events, 'event')}, ${counted(hands, 'hand')} and ${counted(races, 'race')} follow the rules`;
  return complete
    ? `Verified: ${judged}, and every deal matches the seed.`
    : `So far, ${judged}. The deals can be checked once the match is over.`;
}

/** Judges a replay again, here in the browser. Gives the finding, or throws the fault. */
export function judge(replay: Replay): string {
  const verdict = verifyReplay(replay);
  if (!verdict.ok) throw errorOf(verdict);
  return describe(verdict);
}

/** Only a sound replay is shown, since the table trusts its events. */
export async function readSaved(file: File): Promise<{ replay: Replay; finding: string }> {
  if (file.size > LARGEST_FILE_MB * 2 ** 20)
    throw new Error(`It is over ${LARGEST_FILE_MB} MB, far more than any match.`);
  const replay = await readReplay(new Uint8Array(await file.arrayBuffer()));
  if ('ok' in replay) throw errorOf(replay);
  return { replay, finding: judge(replay) };
}
