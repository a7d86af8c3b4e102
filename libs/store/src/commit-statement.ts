import { hash } from 'node:crypto';
import { FORMAT_VERSION, itemAt } from '@nertz/domain';
import type { Append } from '@nertz/protocol';
import { matchRow } from './match-row.js';

// Events travel as one text, parted by control characters, which JSON never holds unescaped.
// That spares the driver from escaping every quote for an array literal.
const BETWEEN_MATCHES = '\x1e';

/**
 * Everything else joins `fenced`, so a match whose head or epoch has moved gets nothing written. The subqueries hide
 * the batch's size from the planner, which would otherwise plan each small batch afresh.
 */
const EVENTS = `
  WITH batch AS (
    SELECT * FROM unnest((SELECT $1::uuid[]), (SELECT $2::int[]), (SELECT $3::int[]), (SELECT $4::int[]),
      (SELECT string_to_array($5, E'\\x1e'))) AS batch (match_id, epoch, head, last, lines)
  ), fenced AS (
    UPDATE match_heads SET seq = batch.last FROM batch
    WHERE match_heads.match_id = batch.match_id AND match_heads.epoch = batch.epoch AND match_heads.seq = batch.head
    RETURNING batch.match_id, batch.head, batch.lines
  ), appended AS (
    INSERT INTO events (match_id, seq, version, type, body)
    SELECT match_id, head + number, ${FORMAT_VERSION}, split_part(line, E'\\t', 1), split_part(line, E'\\t', 2)::json
    FROM fenced, unnest(string_to_array(lines, E'\\n')) WITH ORDINALITY AS event (line, number)
  )`;

const SUMMARIES = `, summarised AS (
    UPDATE matches SET wake_at = new."wakeAt", summary = new.summary, status = new.status,
      visibility = new.visibility, tags = new.tags, player_ids = new."playerIds", preset = new.preset,
      seat_count = new."seatCount", rated = new.rated, open = new.open, attended = new.attended,
      present_ids = new."presentIds", awaited_ids = new."awaitedIds", former_ids = new."formerIds"
    FROM fenced, json_to_recordset($6) AS new (id uuid, "wakeAt" bigint, summary json, status text, visibility text,
      tags text[], "playerIds" uuid[], preset text, "seatCount" smallint, rated boolean, open boolean, attended boolean,
      "presentIds" uuid[], "awaitedIds" uuid[], "formerIds" uuid[])
    WHERE matches.id = new.id AND fenced.match_id = new.id
  ), owed AS (
    INSERT INTO owed_work (match_id, seq, kind)
    SELECT match_id, work.seq, work.kind
    FROM fenced, json_to_recordset($7) AS work ("matchId" uuid, seq integer, kind text)
    WHERE fenced.match_id = work."matchId"
  )`;

const WRITTEN = ' SELECT match_id FROM fenced';

/** Behind a pooler, another release's statement may have been prepared on the same connection. */
const named = (text: string): { name: string; text: string } => ({
  name: `commit_${hash('md5', text)}`,
  text,
});
const OF_MOVES = named(EVENTS + WRITTEN);
const OF_ANYTHING = named(EVENTS + SUMMARIES + WRITTEN);

const linesOf = ({ events }: Append): string =>
  events.map((event) => `${event.type}\t${JSON.stringify(event)}`).join('\n');

/** The one statement that commits many matches. It gives a `match_id` for each that it wrote. */
export function commitStatement(appends: readonly Append[]): {
  name: string;
  text: string;
  values: unknown[];
} {
  const values = [
    appends.map(({ matchId }) => matchId),
    appends.map(({ epoch }) => epoch),
    appends.map(({ events }) => itemAt(events, 0).seq - 1),
    appends.map(({ events }) => itemAt(events, events.length - 1).seq),
    appends.map(linesOf).join(BETWEEN_MATCHES),
  ];
  const rows = appends.flatMap(({ summaryRow }) => (summaryRow === null ? [] : [matchRow(summaryRow)]));
  if (rows.length === 0) return { ...OF_MOVES, values };
  const owed = appends.flatMap((append) => append.owed);
  return {
    ...OF_ANYTHING,
    values: [...values, JSON.stringify(rows), JSON.stringify(owed)],
  };
}
