// The least that a durable table can cost: socket.io and a fenced group commit, with no rules and no validation.
import { createServer } from 'node:http';
import pg from 'pg';
import { Server } from 'socket.io';

const database = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 2 });
await database.query(`
  CREATE TABLE heads (match_id uuid PRIMARY KEY, seq integer NOT NULL, epoch integer NOT NULL) WITH (fillfactor = 50);
  CREATE TABLE events (match_id uuid, seq integer, body json NOT NULL, PRIMARY KEY (match_id, seq))`);

const COMMIT = `
  WITH batch AS (
    SELECT * FROM unnest($1::uuid[], $2::int[], $3::int[], string_to_array($4, E'\\t')) AS batch (match_id, head, last, lines)
  ), fenced AS (
    UPDATE heads SET seq = last FROM batch WHERE heads.match_id = batch.match_id AND seq = head AND epoch = 1
    RETURNING batch.*
  ) INSERT INTO events SELECT match_id, head + number, line::json
  FROM fenced, unnest(string_to_array(lines, E'\\n')) WITH ORDINALITY AS event (line, number)`;

const http = createServer();
const io = new Server(http, { transports: ['websocket'] });
const heads = new Map();
let waiting = new Map();
let committing = false;

async function commit() {
  committing = true;
  while (waiting.size > 0) {
    await new Promise(setImmediate);
    const batch = [...waiting.values()];
    waiting = new Map();
    const { rowCount } = await database.query(COMMIT, [
      batch.map(({ matchId }) => matchId),
      batch.map(({ events }) => events[0].seq - 1),
      batch.map(({ events }) => events.at(-1).seq),
      batch.map(({ events }) => events.map((event) => JSON.stringify(event)).join('\n')).join('\t'),
    ]);
    if (rowCount !== batch.reduce((sum, { events }) => sum + events.length, 0))
      throw new Error('A commit was fenced');
    for (const { matchId, events, acks } of batch) {
      io.to(matchId).emit('events', { matchId, now: Date.now(), events });
      acks.forEach((ack, index) => ack({ ok: true, seq: events[index].seq }));
    }
  }
  committing = false;
}

io.on('connection', (socket) => {
  const { seat } = socket.handshake.auth;
  socket.on('join', async ({ matchId }, ack) => {
    await database.query('INSERT INTO heads VALUES ($1, 0, 1) ON CONFLICT DO NOTHING', [matchId]);
    await socket.join(matchId);
    ack({ ok: true });
  });
  socket.on('command', ({ matchId, id }, ack) => {
    const seq = (heads.get(matchId) ?? 0) + 1;
    heads.set(matchId, seq);
    if (!waiting.has(matchId)) waiting.set(matchId, { matchId, events: [], acks: [] });
    waiting
      .get(matchId)
      .events.push({ seq, type: 'StockTurned', at: Date.now(), seat, commandId: id, top: 'KD' });
    waiting.get(matchId).acks.push(ack);
    if (!committing) void commit();
  });
});

http.listen(0, '127.0.0.1', () => console.log(`running at http://127.0.0.1:${http.address().port}`));
