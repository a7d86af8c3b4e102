import { foldTournament, type Settings, type TournamentEvent, withEvent } from '@nertz/tournament';
import type { DataSource } from 'typeorm';
import { TournamentLog, writeStep } from './tournament-log.js';

/** Withdraws a player from unfinished tournaments. Of their own, an open one is cancelled and a running one runs on. */
export async function leaveTournaments(source: DataSource, playerId: string): Promise<void> {
  const log = new TournamentLog(source);
  const rows = await source.query<{ id: string; status: string }[]>(
    `SELECT id, status FROM tournaments
    WHERE (organiser_id = $1 OR player_ids @> ARRAY[$1]::uuid[]) AND status IN ('open', 'running')`,
    [playerId],
  );
  // Whatever does not apply to this player is refused, which is as good.
  for (const { id, status } of rows) {
    await log.apply(id, { type: 'withdraw', by: playerId, playerId });
    await log.apply(id, { type: status === 'open' ? 'end' : 'resume', by: playerId });
  }
}

function blankTournament(source: DataSource, id: string, league: string | null): Promise<void> {
  const blank = (settings: Settings): Settings => ({
    ...settings,
    title: '',
    league: settings.league && league,
  });
  return source.transaction(async (manager) => {
    await manager.query('SELECT FROM tournaments WHERE id = $1 FOR UPDATE', [id]);
    const rows = await manager.query<{ body: TournamentEvent }[]>(
      'SELECT body FROM tournament_events WHERE tournament_id = $1 ORDER BY seq',
      [id],
    );
    const events = rows.map(({ body }) =>
      'settings' in body ? { ...body, settings: blank(body.settings) } : body,
    );
    await manager.query(
      `UPDATE tournament_events SET body = blanked FROM json_array_elements($2) AS blanked
      WHERE tournament_id = $1 AND seq = (blanked ->> 'seq')::integer`,
      [id, JSON.stringify(events.filter((event) => 'settings' in event))],
    );
    // One more event makes whoever has read the old log read it again, and tells the followers.
    const state = foldTournament(events);
    await writeStep(
      manager,
      withEvent({ events: [], state }, { type: 'TournamentEdited', settings: state.settings }, Date.now()),
    );
  });
}

/**
 * Blanks the titles that an organiser wrote. A league keeps its table, and is named after its first night's code.
 * That night goes last, so that a run which was cut short gives the rest the same name.
 */
export async function blankTournaments(source: DataSource, organiserId: string): Promise<void> {
  const rows = await source.query<{ id: string; league: string | null }[]>(
    `SELECT id, CASE WHEN league IS NOT NULL
      THEN 'League ' || first_value(code) OVER (PARTITION BY league ORDER BY created_at, id) END AS league
    FROM tournaments WHERE organiser_id = $1 AND summary ->> 'title' <> '' ORDER BY created_at DESC, id DESC`,
    [organiserId],
  );
  for (const { id, league } of rows) await blankTournament(source, id, league);
}
