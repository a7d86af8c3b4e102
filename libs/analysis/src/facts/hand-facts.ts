import { evolveView, initialView, type LiveEvent, type MatchEvent, toLive, type View } from '@nertz/domain';
import type { HandFacts } from '@nertz/protocol';
import { HandRecorder } from './hand-recorder.js';

/** Raise it when a definition changes, so that stored rows tell which one they follow. */
export const FACTS_VERSION = 1;

/**
 * The facts of each finished hand, from `fromHand` on, for every place at the table.
 * `events` begin at `seq` 1; the moves of hands before `fromHand` may be left out.
 */
export function handFacts(events: readonly MatchEvent[], fromHand = 1): HandFacts[] {
  const [first] = events;
  if (first?.type !== 'MatchCreated') throw new Error('A match begins with MatchCreated');
  const hands: HandFacts[] = [];
  let view: View = initialView(first);
  let recorder: HandRecorder | null = null;
  for (const stored of events) {
    const event: LiveEvent = toLive(stored);
    const before = view;
    view = evolveView(view, event);
    recorder?.record(event, before, view);
    if (event.type === 'HandDealt' && event.hand >= fromHand) recorder = new HandRecorder(event, view);
    if (event.type === 'HandEnded' && recorder !== null) {
      hands.push(recorder.facts(event, view));
      recorder = null;
    }
  }
  return hands;
}
