import type { Tournament } from '@nertz/protocol';
import {
  currentEntrants,
  dueAt,
  nextRoundAt,
  type Standing,
  standingsOf,
  tableRules,
  type TournamentState,
} from '@nertz/tournament';
import { searchKey } from './search-key.js';

/** A tournament as it is stored for reading. Names are looked up as it is read. */
export interface StoredTournament {
  readonly code: string;
  readonly summary: Omit<Tournament, 'code' | 'organiserName' | 'entrants'> & {
    readonly entrants: readonly { readonly playerId: string; readonly nertzPileSize: number | null }[];
  };
  readonly standings: readonly Standing[];
}

function summaryOf(state: TournamentState): StoredTournament['summary'] {
  const { id, seq, organiserId, settings, status, rounds, createdAt, endedAt } = state;
  return {
    id,
    seq,
    organiserId,
    status,
    ...settings,
    rules: tableRules(settings),
    round: rounds.length,
    paused: state.pausedAt !== null,
    nextRoundAt: nextRoundAt(state),
    entrants: currentEntrants(state).map(({ playerId, nertzPileSize }) => ({ playerId, nertzPileSize })),
    tables: rounds.flatMap((round, index) =>
      round.map(({ matchId, playerIds, results }) => ({
        round: index + 1,
        matchId,
        playerIds: [...playerIds],
        over: results !== null || endedAt !== null,
      })),
    ),
    createdAt,
    endedAt,
  };
}

/** The columns of `tournaments` that change with its log, by name. */
export function tournamentRow(state: TournamentState): Record<string, unknown> {
  const { seq, status, settings } = state;
  const standings = standingsOf(state);
  const due = dueAt(state);
  return {
    seq,
    status,
    visibility: settings.visibility,
    league: settings.league === null ? null : searchKey(settings.league),
    player_ids: standings.map(({ playerId }) => playerId),
    due_at: Number.isFinite(due) ? due : null,
    summary: JSON.stringify(summaryOf(state)),
    standings: JSON.stringify(standings),
  };
}
