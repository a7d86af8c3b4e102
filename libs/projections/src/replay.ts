import { isOver } from '@nertz/domain';
import { amended, summarize } from '@nertz/protocol';
import { BotTokenStore, EventReader, OwedWorkStore, ReplayStore, STORED_REPLAY_VERSION } from '@nertz/store';
import type { Projection } from './projection.js';

/** Puts a finished match away: its replay is kept, and its bots' tokens are not. */
export const replay: Projection = {
  name: 'replay',
  version: String(STORED_REPLAY_VERSION),
  owedAfter: ['MatchEnded'],
  tables: ['replays'],
  async build({ database, match, log, state }) {
    if (!isOver(match)) return;
    await new ReplayStore(database, new EventReader(database)).keep(
      amended({ ...match, ...summarize(await state()) }, match.amendments),
      await log(),
    );
    await new BotTokenStore(database).revokeAll(match.id);
  },
  async erase(database, matchId) {
    await new ReplayStore(database, new EventReader(database)).forget(matchId);
    await new OwedWorkStore(database).oweWhole(replay.name, matchId);
  },
};
