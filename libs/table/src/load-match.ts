import { evolve, fold, type MatchEvent, type State } from '@nertz/domain';
import { LOG_PAGE, UnreadableLog } from '@nertz/protocol';
import { Dedupe } from './dedupe.js';
import type { TableDependencies } from './dependencies.js';

/** What a table keeps of its log. */
export interface Folded {
  readonly state: State;
  readonly dedupe: Dedupe;
}

/** Takes in more of a log, or with null its beginning. */
export function foldPage(before: Folded | null, events: readonly MatchEvent[]): Folded {
  try {
    const dedupe = before?.dedupe ?? new Dedupe();
    dedupe.remember(events);
    return { state: before === null ? fold(events) : events.reduce(evolve, before.state), dedupe };
  } catch (cause) {
    throw new UnreadableLog(cause);
  }
}

/** Folds a log page by page, in its host's turns, so that no length or number of logs holds up the tables in play. */
export async function loadMatch(
  matchId: string,
  head: number,
  { log, inTurn }: TableDependencies,
): Promise<Folded> {
  let folded: Folded | null = null;
  for (let after = 0; folded === null || after < head; after += LOG_PAGE) {
    const lastSeq = Math.min(head, after + LOG_PAGE);
    const asker: string = folded?.state.view.hostId ?? matchId;
    folded = foldPage(folded, await inTurn(asker, () => log.read(matchId, after, lastSeq)));
  }
  return folded;
}
