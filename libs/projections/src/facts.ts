import { FACTS_VERSION, handFacts } from '@nertz/analysis';
import { FORMER_PLAYER, isOver } from '@nertz/domain';
import { WHOLE_MATCH } from '@nertz/protocol';
import { EventReader, FactStore } from '@nertz/store';
import type { Projection, Source } from './projection.js';
import { resultRowsOf } from './results.js';

async function buildHand({ database, match, seq }: Source): Promise<void> {
  const events = await new EventReader(database).readHand(match.id, seq);
  const ended = events.at(-1);
  if (ended?.type !== 'HandEnded') return;
  const hands = handFacts(events, ended.hand);
  await new FactStore(database).add(match.id, { version: FACTS_VERSION, hands, results: null });
}

/** A player's row holds their result too, so that is written with it and readers never meet a gap. */
async function buildMatch({ database, match, log, state }: Source): Promise<void> {
  const events = await log();
  const results = isOver(match) ? resultRowsOf(match, await state()) : null;
  await new FactStore(database).replace(match.id, {
    version: FACTS_VERSION,
    hands: handFacts(events),
    results,
  });
}

/** What each player did in each hand, and its sums for each match. Analytics are summed from these. */
export const facts: Projection = {
  name: 'facts',
  version: String(FACTS_VERSION),
  owedAfter: ['HandEnded'],
  tables: ['player_hands', 'player_matches'],
  build: (source) => (source.seq === WHOLE_MATCH ? buildMatch(source) : buildHand(source)),
  erase: (database, matchId, playerId) => new FactStore(database).rename(matchId, playerId, FORMER_PLAYER),
};
