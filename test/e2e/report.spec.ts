import { beforeAll, describe, expect, it } from '@jest/globals';
import { Redis } from 'ioredis';
import { io } from 'socket.io-client';
import { handReport, matchReport } from '#nertz/analysis';
import { NertzClient } from '#nertz/client';
import { MatchStore } from '#nertz/store';
import { appendOf } from '#nertz/table';
import { fold } from '../../libs/domain/src/index.js';
import { MATCH_ID, OUTCOME, POINTS, REPLAY_PATH, replayV1, ROWS } from '../formats/v1.js';
import { freePort } from '../free-port.js';
import { useArchive } from './analytics-archive.js';
import { Nertz, runNertz } from './process.js';
import { eventually, useServer } from './server.js';

const server = useServer({ PORT: await freePort() });
const archive = useArchive(server);
const LOG = ROWS.map(({ body }) => body);
const BOT = { kind: 'bot', level: 'hard', paceMs: 0 } as const;
/** The same match, stored only as far as the middle of its second hand. */
const UNFINISHED = MATCH_ID.replace('f1', 'f2');
let client: NertzClient;

/** Writes the rows as version 1 left them. Only the match's summary comes from today's code. */
async function restore(id: string, count: number) {
  const rows = JSON.parse(JSON.stringify(ROWS.slice(0, count)).replaceAll(MATCH_ID, id));
  const log = rows.map(({ body }) => body);
  const { summaryRow, ...append } = appendOf(fold(log), 1, log.slice(0, 1), () => []);
  const asleep = { ...summaryRow, wakeAt: summaryRow.wakeAt === null ? null : 2 ** 52 };
  await new MatchStore(archive.source).create({ ...append, summaryRow: asleep }, id);
  const { source } = archive;
  await source.query('DELETE FROM events WHERE match_id = $1', [id]);
  await source.query('INSERT INTO events SELECT * FROM json_populate_recordset(null::events, $1)', [
    JSON.stringify(rows),
  ]);
  await source.query('UPDATE match_heads SET seq = $2, owner = null WHERE match_id = $1', [id, count]);
}

beforeAll(async () => {
  await archive.source.query("INSERT INTO players VALUES ($1, 'North', 'human', '', 0)", [LOG[0].hostId]);
  await restore(MATCH_ID, ROWS.length);
  await restore(UNFINISHED, ROWS.length - 5);
  client = new NertzClient({ url: server.url });
  await client.signUp({ name: 'Ada' });
});

const analysis = (id: string, query = '') => server.http.get(`/v1/matches/${id}/analysis${query}`);
const keptHands = async (id: string) =>
  (await archive.source.query('SELECT hand FROM hand_reports WHERE match_id = $1 ORDER BY hand', [id])).map(
    ({ hand }) => hand,
  );

describe('a log stored in format version 1', () => {
  it('gives the same replay and scores', async () => {
    const { match, ...rest } = replayV1();
    expect(await client.getReplay(MATCH_ID)).toMatchObject({
      ...rest,
      match: { ...match, code: expect.any(String) },
    });
    const table = await client.join(MATCH_ID);
    expect(table.view.seats.map(({ total }) => total)).toEqual(OUTCOME.totals);
    table.close();
  });
});

describe('the report', () => {
  it('is built when first asked for, one hand at a time, and then kept', async () => {
    expect(await keptHands(MATCH_ID)).toEqual([]);
    await analysis(MATCH_ID, '?hand=2')
      .expect('Retry-After', '1')
      .expect(202, { status: 'building', handsBuilt: 0, hands: 1 });
    expect(await client.getReport(MATCH_ID, { hand: 2 })).toMatchObject({ hands: [{ hand: 2 }] });
    expect(await keptHands(MATCH_ID)).toEqual([2]);
    const report = await client.getReport(MATCH_ID);
    expect(report.hands.map(({ seats }) => seats.map(({ points }) => points))).toEqual(POINTS);
    expect(report).toEqual(
      matchReport(
        MATCH_ID,
        report.hands.map(({ endedSeq }) => handReport(LOG.slice(0, endedSeq))),
      ),
    );
    expect((await analysis(MATCH_ID).expect(200)).body).toEqual(report);
  });

  it('holds nothing of a hand in play, and is the same before the match ends as after', async () => {
    const { hands } = await client.getReport(UNFINISHED);
    expect(hands).toEqual((await client.getReport(MATCH_ID, { hand: 1 })).hands);
    expect((await analysis(UNFINISHED, '?hand=2').expect(404)).body).toMatchObject({
      code: 'not_found',
      field: 'hand',
    });
    expect((await analysis(UNFINISHED, '?hand=0').expect(400)).body.field).toBe('hand');
    const lobby = await client.createMatch({ seats: [{ kind: 'me' }, BOT] });
    expect((await analysis(lobby.id).expect(200)).body).toMatchObject({ hands: [], players: [] });
    await analysis('nonsense').expect(404);
  });

  it('is built again, the same, after a rebuild or by a new version', async () => {
    const report = await client.getReport(MATCH_ID);
    expect(await runNertz(['rebuild'], server.backend.env)).toMatchObject({ code: 0 });
    expect(await keptHands(MATCH_ID)).toEqual([]);
    expect(await client.getReport(MATCH_ID)).toEqual(report);
    await archive.source.query("UPDATE hand_reports SET version = '0', kept = '{}'");
    expect(await client.getReport(MATCH_ID)).toEqual(report);
  });

  it('says when building it fails, and tries again later', async () => {
    const { seq, body } = ROWS.find(({ type }) => type === 'CardMoved');
    const store = (event: object) =>
      archive.source.query('UPDATE events SET body = $3 WHERE match_id = $1 AND seq = $2', [
        UNFINISHED,
        seq,
        event,
      ]);
    await store({ ...body, pile: 99 });
    await expect(client.getReport(UNFINISHED)).rejects.toMatchObject({ code: 'report_failed', status: 500 });
    expect(server.logs).toContain('A report could not be built');
    await store(body);
    await archive.source.query("UPDATE hand_reports SET built_at = built_at - interval '61 seconds'");
    expect((await client.getReport(UNFINISHED)).hands).toHaveLength(1);
  });
});

describe('playing a deal again', () => {
  const deal = { matchId: UNFINISHED, hand: 1 };
  const { layouts } = LOG.find(({ type }) => type === 'HandDealt');

  it('deals those cards for one unrated hand, which verifies and gives no seed away', async () => {
    const { id, ...match } = await client.createMatch({
      deal,
      seats: [BOT, BOT, BOT],
      rules: { countdownMs: 0 },
    });
    expect(match).toMatchObject({
      rated: false,
      seeded: true,
      rules: { maxHands: 1, jokers: true, callBonus: 10 },
    });
    await eventually(async () => expect((await client.getMatch(id)).status).toBe('finished'));
    const replay = await client.getReplay(id);
    expect(replay.events.filter(({ type }) => type === 'HandDealt')).toMatchObject([{ layouts }]);
    expect(JSON.stringify(replay)).not.toMatch(new RegExp(`${LOG[0].seed}|${UNFINISHED}`));
    expect(await runNertz(['verify', `${server.url}/m/${id}`])).toMatchObject({ code: 0, stderr: '' });
  });

  it('keeps the cards from live events, and the table fit for them', async () => {
    const { id } = await client.createMatch({ deal, seats: [{ kind: 'me' }, BOT, { kind: 'open' }] });
    const refusal = (field: string) => ({ code: 'invalid', field });
    await expect(client.removeSeat(id, 2)).rejects.toMatchObject(refusal('seats'));
    await expect(client.setSeat(id, 1, BOT)).rejects.toMatchObject(refusal('seats.1.nertzPileSize'));
    await expect(client.editMatch(id, { rules: { maxHands: 2 } })).rejects.toMatchObject(
      refusal('rules.maxHands'),
    );
    await expect(client.startMatch(id)).rejects.toMatchObject({ code: 'place_open' });
    const socket = io(server.url, { transports: ['websocket'] });
    const { events } = await socket.emitWithAck('join', { matchId: id, afterSeq: 0 });
    socket.close();
    expect(events[0]).toMatchObject({ type: 'MatchCreated' });
    expect(events[0]).not.toHaveProperty('deal');
  });

  it.each([
    [{ deal: { ...deal, hand: 2 } }, 'deal.hand'],
    [{ deal: { ...deal, matchId: LOG[0].hostId } }, 'deal.matchId'],
    [{ seed: 'mine' }, 'deal'],
    [{ seats: [BOT, BOT] }, 'seats'],
    [{ rules: { jokers: false } }, 'rules.jokers'],
    [{ rules: { workPiles: 5 } }, 'rules.workPiles'],
    [{ rules: { sameDeal: true } }, 'rules.sameDeal'],
  ])('refuses %j', async (request, field) => {
    await expect(client.createMatch({ deal, seats: [BOT, BOT, BOT], ...request })).rejects.toMatchObject({
      field,
    });
  });
});

describe('nertz verify', () => {
  it('passes a file, standard input, and the addresses of a match and of many', async () => {
    const match = `${server.url}/v1/matches/${MATCH_ID}`;
    await archive.source.query("UPDATE matches SET visibility = 'public' WHERE id = $1", [MATCH_ID]);
    const nertz = new Nertz([
      'verify',
      REPLAY_PATH,
      '-',
      match,
      `${match}/replay`,
      `${server.url}/v1/replays`,
    ]);
    nertz.child.stdin.end(JSON.stringify(await client.getReplay(UNFINISHED)));
    expect(await nertz.exited).toBe(0);
    const sound = `match ${MATCH_ID}: sound: 2 hands, 109 events, 1 race; totals 10, -8, 9; won by seat 0`;
    const notProved = expect.stringContaining('does not prove its names, title or dates');
    const soFar = expect.stringMatching(/sound so far: 1 hand.*unfinished/);
    expect(nertz.stdout.trim().split('\n')).toEqual([
      sound,
      soFar,
      sound,
      sound,
      sound,
      expect.stringContaining(`Practice, whose host chose the cards: ${MATCH_ID}`),
      notProved,
      '5 sound, 0 failed',
    ]);
  });

  it('fails with the first bad seq, or the cause', async () => {
    const nertz = new Nertz([
      'verify',
      '-',
      `${REPLAY_PATH}.gone`,
      `${server.url}/v1/matches/${LOG[0].hostId}`,
      `${server.url}/v1/replays?tag=unused`,
    ]);
    nertz.child.stdin.end(JSON.stringify(replayV1()).replace('"marginMs":78', '"marginMs":7'));
    expect(await nertz.exited).toBe(1);
    expect(nertz.stderr.trim().split('\n')).toEqual([
      `FAILED match ${MATCH_ID}: seq 41: RaceLost: marginMs is 7, but the rules give 78.`,
      expect.stringContaining('There is no such file.'),
      expect.stringContaining('The server answered 404. There is no such match.'),
      expect.stringContaining('The server sent no replays.'),
    ]);
  });
});

describe('a server that is stopped while it builds reports', () => {
  it('exits cleanly, records no failure, and builds them after its restart', async () => {
    const host = await server.signUp();
    const { id } = await archive.add([host, 'hard'], '2027-01-01', { rules: { maxHands: 3 } });
    await analysis(id).expect(202);
    await eventually(async () => expect(await keptHands(id)).toContain(1));
    const logged = server.logs.length;
    expect(await server.process.signal('SIGINT')).toBe(0);
    expect(server.logs.slice(logged)).not.toContain('report');
    const { REDIS_URL } = server.backend.env;
    // Where the queue is in Redis, it is lost as well.
    if (REDIS_URL) await new Redis(REDIS_URL).pipeline().flushdb().quit().exec();
    await server.start();
    expect((await client.getReport(id)).hands).toHaveLength(3);
  });
});
