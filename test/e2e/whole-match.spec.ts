import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { playLive } from '@nertz/bots';
import { NertzClient } from '@nertz/client';
import { foldView, toLive } from '@nertz/domain';
import { matchSummarySchema, replaySchema, serverMessageSchemas } from '@nertz/protocol';
import { joined } from './plain-client.js';
import { eventually, useServer } from './server.js';

const server = useServer({ LOG_LEVEL: 'trace' });

describe('a client and three queued bots', () => {
  let ada, match, watcher, seen, replay;

  beforeAll(async () => {
    ada = await server.signUp('Ada');
    match = await server.createMatch(ada, {
      // With a penalty, hands this short lose more points than they gain, and the target may never be reached.
      rules: { targetScore: 20, nertzPileSize: 6, penaltyPerCard: 0, countdownMs: 0 },
      seats: [
        { kind: 'me' },
        ...['easy', 'medium', 'hard'].map((level) => ({ kind: 'bot', level, paceMs: 0 })),
      ],
    });
    watcher = await joined(server, null, match.id, { afterSeq: 0, views: true });
    const table = await new NertzClient({ url: server.url, token: ada.token }).join(match.id);
    await table.until(({ seats }) => seats.every(({ players }) => players[0].present));
    await playLive(table, { playerId: ada.id, level: 'hard', paceMs: 0 });
    seen = table.view;
    table.close();
    await watcher.sees('MatchEnded');
    replay = (await server.http.get(`/v1/matches/${match.id}/replay`).expect(200)).body;
  });

  it('play to the target score, each of them making moves', () => {
    expect(seen).toMatchObject({ status: 'finished', endReason: 'target' });
    expect(seen.seats[seen.winners[0]].total).toBeGreaterThanOrEqual(20);
    const moves = replay.events.filter(({ type }) =>
      ['StockTurned', 'CardPlayed', 'CardMoved'].includes(type),
    );
    expect(new Set(moves.map(({ seat }) => seat))).toEqual(new Set([0, 1, 2, 3]));
  });

  it('leave a gapless replay that is what the table saw, with the secrets put back', () => {
    expect(replaySchema.parse(replay)).toEqual(replay);
    expect(replay.events.map(({ seq }) => seq)).toEqual(replay.events.map((_event, index) => index + 1));
    expect(replay.events.map(toLive)).toEqual(watcher.events);
    expect(foldView(watcher.events)).toEqual(seen);
    const { seed } = replay.events.at(-1);
    expect(createHash('sha256').update(seed).digest('hex')).toBe(match.commitment);
  });

  it('leave a summary with the totals and the winner', async () => {
    const { body } = await server.http.get(`/v1/matches/${match.id}`).expect(200);
    expect(matchSummarySchema.parse(body)).toEqual(replay.match);
    expect(body).toMatchObject({ totals: seen.seats.map(({ total }) => total), winners: seen.winners });
  });

  it('have the replay built by a worker, the same as before', async () => {
    await eventually(async () => expect(await server.backend.query('SELECT 1 FROM replays')).toHaveLength(1));
    await server.http.get(`/v1/matches/${match.id}/replay`).expect(200, replay);
  });

  it('can fetch the replay as NDJSON, uncompressed, or not at all if they have it', async () => {
    const url = `${server.url}/v1/matches/${match.id}/replay`;
    const lines = await fetch(url, { headers: { accept: 'application/x-ndjson' } });
    expect(lines.headers.get('content-encoding')).toBe('gzip');
    const text = await lines.text();
    expect(await (await fetch(`${url}?format=ndjson`)).text()).toBe(text);
    const [head, ...events] = text
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect({ ...head, events }).toEqual(replay);
    const get = () => server.http.get(`/v1/matches/${match.id}/replay`);
    await get().set('Accept-Encoding', 'identity').expect(200, replay);
    const { headers } = await get().expect('Content-Encoding', 'gzip');
    await get().set('If-None-Match', headers.etag).expect(304);
  });

  it('can fetch the view as of any event', async () => {
    const { message } = watcher.heard.filter(({ name }) => name === 'events').at(20);
    await server.http.get(`/v1/matches/${match.id}/view?seq=${message.view.seq}`).expect(200, message.view);
    await server.http.get(`/v1/matches/${match.id}/view`).expect(200, seen);
    const { body } = await server.http.get(`/v1/matches/${match.id}/view?seq=${seen.seq + 1}`).expect(400);
    expect(body).toMatchObject({ code: 'invalid', field: 'seq' });
  });

  it('were sent only what the API reference describes', () => {
    for (const { message } of watcher.heard.filter(({ name }) => name === 'events')) {
      expect(serverMessageSchemas.EventsMessage.parse(message)).toEqual(message);
    }
  });

  it('never met the seed, a token or a face-down pile, live or in the logs', () => {
    const { seed } = replay.events.at(-1);
    const piles = replay.events.flatMap(({ layouts = [] }) =>
      layouts.flatMap(({ nertz, stock }) => [nertz, stock]),
    );
    const secrets = [
      seed,
      'nz_',
      'nzbot_',
      ...piles.map((pile) => JSON.stringify(pile.slice(0, 5)).slice(1, -1)),
    ];
    const shown = JSON.stringify([watcher.heard, match]) + server.logs;
    expect(server.logs).toContain('Committed');
    expect(secrets.filter((secret) => shown.includes(secret))).toEqual([]);
  });
});

it('starts a table of bots alone at once, and plays it out with nobody there', async () => {
  const bot = { kind: 'bot', level: 'hard', paceMs: 0 };
  const match = await server.createMatch(await server.signUp(), {
    rules: { maxHands: 2, nertzPileSize: 3, countdownMs: 0, jokers: true, slideUnder: true, autoCall: true },
    seats: [{ ...bot, partner: bot }, bot],
  });
  expect(match.status).toBe('playing');
  await eventually(async () => {
    const { body } = await server.http.get(`/v1/matches/${match.id}`);
    expect(body).toMatchObject({ status: 'finished', endReason: 'maxHands', handsPlayed: 2 });
  });
});
