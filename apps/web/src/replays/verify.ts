import { type Sound, verifyReplay } from '@nertz/analysis/verify';
import type { Replay } from '@nertz/protocol';
import { faultWords } from './fault-words.js';

/** Judges a replay again, here in the browser. Throws if it is not sound. */
export function verify(replay: Replay): Sound {
  const verdict = verifyReplay(replay);
  if (!verdict.ok) throw new Error(`This replay fails the check. ${faultWords(verdict)}`);
  return verdict;
}
