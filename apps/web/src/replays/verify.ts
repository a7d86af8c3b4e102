import './no-eval.js';
import { type Fault, type Sound, verifyReplay } from '@nertz/analysis/verify';
import type { Replay } from '@nertz/protocol';
import { counted } from '../cards/card-names.js';

export const errorOf = ({ seq, message }: Fault): Error =>
  new Error(seq === null ? message : `Event ${seq}: ${message}`);

function describe({ complete, events, hands, races }: Sound): string {
  const judged = `${counted(events, 'event')}, ${counted(hands, 'hand')} and ${counted(races, 'race')} follow the rules`;
  return complete
    ? `Verified: ${judged}, and every deal matches the seed.`
    : `So far, ${judged}. The deals can be checked once the match is over.`;
}

/** Judges a replay again, here in the browser. Gives the finding, or throws the fault. */
export function verify(replay: Replay): string {
  const verdict = verifyReplay(replay);
  if (!verdict.ok) throw errorOf(verdict);
  return describe(verdict);
}
