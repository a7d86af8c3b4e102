import { readReplays, type Sound, verifyReplay } from '@nertz/analysis/verify';
import type { MatchSummary, Replay } from '@nertz/protocol';
import { faultWords } from './fault-words.js';

export interface SoundReplay {
  readonly fileName: string;
  readonly match: MatchSummary;
  readonly sound: Sound;
  /** The replay as JSON. A browser may keep a blob on disk, so a whole season need not fit in memory. */
  readonly json: Blob;
}

/** Only a sound replay is shown, since the table trusts its events. */
export interface RefusedReplay {
  readonly fileName: string;
  readonly match?: MatchSummary;
  readonly reason: string;
}

export type SavedReplay = SoundReplay | RefusedReplay;

function check(replay: Replay, fileName: string): SavedReplay {
  const { match, events } = replay;
  const verdict = verifyReplay(replay);
  if (!verdict.ok) return { fileName, match, reason: faultWords(verdict) };
  if (!events.some(({ type }) => type === 'HandDealt'))
    return { fileName, match, reason: 'Its match has no hand to show.' };
  return { fileName, match, sound: verdict, json: new Blob([JSON.stringify(replay)]) };
}

/** Checks every replay in a file. It yields at least once. */
export async function* readReplayFile(file: File): AsyncGenerator<SavedReplay, void> {
  for await (const read of readReplays(file.stream())) {
    yield 'ok' in read ? { fileName: file.name, reason: faultWords(read) } : check(read, file.name);
  }
}
