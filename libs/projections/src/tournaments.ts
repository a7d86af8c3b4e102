import { isOver } from '@nertz/domain';
import { TournamentLog } from '@nertz/store';
import { tableResultsOf } from '@nertz/tournament';
import type { Projection } from './projection.js';

/** Tells a tournament that one of its tables has ended, which may make its next round due. It hears of each only once. */
export const tournaments: Projection = {
  name: 'tournaments',
  version: '1',
  owedAfter: ['MatchEnded'],
  tables: [],
  async build({ database, match }) {
    const { kind, id } = match.origin;
    if (kind !== 'tournament' || id === undefined || !isOver(match)) return;
    await new TournamentLog(database).apply(id, {
      type: 'tableEnded',
      matchId: match.id,
      results: tableResultsOf(match),
    });
  },
  erase: null,
};
