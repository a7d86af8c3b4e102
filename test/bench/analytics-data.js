import { COUNT_COLUMNS, SUMMED_REACTIONS } from '#nertz/store';
import { query } from './rig/servers.js';

const OTHER_PLAYERS = 2000;
const YEAR_MS = 365 * 24 * 60 * 60 * 1000;
const idOf = (text) => `md5(${text})::uuid`;

/**
 * Stores `playerHands` rows in four-seat matches over the past year, as copies of the hands of one real match.
 * `playerId` sits in a hundredth of them, evenly spread, so that hardly two of their matches share a page.
 */
export async function fill(databaseUrl, { templateId, playerId, playerHands, handsPerMatch }) {
  const matches = Math.round(playerHands / 4 / handsPerMatch);
  const counts = COUNT_COLUMNS.join(', ');
  await query(
    databaseUrl,
    `SET work_mem = '128MB';
    INSERT INTO players SELECT ${idOf("'p' || n")}, 'Player ' || n, 'human', sha256(n::text::bytea), 0
      FROM generate_series(0, ${OTHER_PLAYERS}) AS n;

    CREATE TEMP TABLE plan AS SELECT ${idOf("'m' || n")} AS id,
      ${Date.now() - YEAR_MS} + n * ${Math.floor(YEAR_MS / matches)}::bigint AS at,
      ARRAY(SELECT CASE WHEN seat = 0 AND n % 25 = 0 THEN '${playerId}'::uuid
        ELSE ${idOf(`'p' || (seat + 4 * (abs(hashtext(n || ' ' || seat)::bigint) % ${OTHER_PLAYERS / 4}))`)} END
        FROM generate_series(0, 3) AS seat) AS ids
      FROM generate_series(1, ${matches}) AS n;

    INSERT INTO matches (id, code, summary, host_id, created_at, seeded, status, visibility, tags, player_ids,
        preset, seat_count, rated, open, result_number)
      SELECT plan.id, code, summary, ids[1], at, false, status, 'public', '{league}', ids, preset, 4, true, false,
        nextval('result_numbers')
      FROM plan, matches WHERE matches.id = '${templateId}';

    CREATE TEMP TABLE places AS SELECT id, at, seat, ids[seat + 1] AS player,
      array_remove(ids, ids[seat + 1])::text[] AS rivals FROM plan, generate_series(0, 3) AS seat;
    CREATE TEMP TABLE hands AS SELECT * FROM player_hands WHERE match_id = '${templateId}' AND hand <= ${handsPerMatch};
    CREATE TEMP TABLE sums AS SELECT seat, count(*) AS hands, ${SUMMED_REACTIONS} AS reactions,
      ${COUNT_COLUMNS.map((column) => `sum(${column}) AS ${column}`).join(', ')} FROM hands GROUP BY seat;
    ANALYZE places, hands, sums;

    INSERT INTO player_hands (match_id, hand, seat, player_id, version, name, kind, ended_at, reason, total,
        opponents, human_rivals, reaction_median_ms, reaction_p90_ms, reactions, ${counts})
      SELECT id, hand, seat, player, version, name, 'human', at, reason, total,
        rivals, true, reaction_median_ms, reaction_p90_ms, reactions, ${counts}
      FROM places JOIN hands USING (seat);

    INSERT INTO player_matches (player_id, match_id, version, created_at, preset, seat_count, seeded, opponents,
        human_rivals, ended_at, rank, won, ahead_of, behind, hands, reactions, ${counts})
      SELECT player, id, 1, at, 'standard', 4, false, rivals,
        true, at, seat + 1, seat = 0, rivals[seat + 1:], rivals[:seat], hands, reactions, ${counts}
      FROM places JOIN sums USING (seat);
    ANALYZE`,
  );
  await query(databaseUrl, 'VACUUM player_matches, player_hands, matches');
}
