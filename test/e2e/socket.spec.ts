import { once } from 'node:events';
import { describe, expect, it } from '@jest/globals';
import { dealt, joined, PlainClient, seedWhere } from './plain-client.js';
import { eventually, useServer } from './server.js';

const server = useServer();

const shows = (card) => (layout) => layout.work.flat().includes(card);
const TWINS = { sameDeal: true };
const ACE_AND_TWO = {
  rules: TWINS,
  seed: seedWhere(TWINS, (layout) => shows('AH')(layout) && shows('2H')(layout)),
};
const ONE_CARD = { ...TWINS, nertzPileSize: 1, callBonus: 10 };
const ONE_ACE = { rules: ONE_CARD, seed: seedWhere(ONE_CARD, ({ nertz }) => nertz[0] === 'AS') };

const together = (clients, command) => Promise.all(clients.map((client) => client.send(command)));
const outcomes = (acks) => acks.map((ack) => ack.code ?? 'ok').sort((a, b) => a.localeCompare(b));
const typed = (client, type) => client.events.filter((event) => event.type === type);

describe('acting together', () => {
  it('lands one of two cards for one spot, and tells the other player by how much', async () => {
    const { clients } = await dealt(server, 2, ACE_AND_TWO);
    await clients[0].send({ type: 'play', card: 'ah' });
    const acks = await together(clients, { type: 'play', card: '2H', id: 'the-race' });
    expect(outcomes(acks)).toEqual(['ok', 'race_lost']);
    const loser = acks.findIndex(({ ok }) => !ok);
    const lost = await clients[0].sees('RaceLost');
    expect(lost).toMatchObject({
      seat: loser,
      winnerSeq: acks[1 - loser].seq,
      marginMs: acks[loser].marginMs,
    });
    expect(await together(clients, { type: 'play', card: '2H', id: 'the-race' })).toEqual(acks);
  });

  it('lands both when there are two spots', async () => {
    const { clients } = await dealt(server, 2, ACE_AND_TWO);
    await together(clients, { type: 'play', card: 'AH' });
    expect(outcomes(await together(clients, { type: 'play', card: '2H', foundation: 0 }))).toEqual([
      'ok',
      'ok',
    ]);
  });

  it('has one caller, one bonus and one HandEnded', async () => {
    const { clients } = await dealt(server, 2, ONE_ACE);
    await together(clients, { type: 'play', card: 'AS' });
    expect(outcomes(await together(clients, { type: 'call' }))).toEqual(['ok', 'too_late']);
    const { scores } = await clients[0].sees('HandEnded');
    expect(scores[0].bonus + scores[1].bonus).toBe(10);
    expect(typed(clients[0], 'HandEnded')).toHaveLength(1);
  });

  it('lets four seats turn their stocks at the same seq', async () => {
    const { clients } = await dealt(server, 4, ACE_AND_TWO);
    expect(outcomes(await together(clients, { type: 'turn' }))).toEqual(['ok', 'ok', 'ok', 'ok']);
  });
});

describe('commands', () => {
  it('run in the order sent, and are acknowledged after their events', async () => {
    const { clients } = await dealt(server, 2, ACE_AND_TWO);
    const ids = Array.from({ length: 200 }, (_, index) => `turn-${index}`);
    const seenFirst = await Promise.all(
      ids.map((id) => clients[0].send({ type: 'turn', id }).then(({ seq }) => clients[0].view.seq >= seq)),
    );
    expect(seenFirst).not.toContain(false);
    expect(
      clients[0].events.flatMap(({ commandId }) => (ids.includes(commandId) ? [commandId] : [])),
    ).toEqual(ids);
  });

  it('are applied once when resent from a new connection, and refused under a reused id', async () => {
    const { id, players, clients } = await dealt(server, 2, ACE_AND_TWO);
    const first = await clients[0].send({ type: 'turn', id: 'once' });
    const again = new PlainClient(server.url, players[0].token);
    again.matchId = id;
    expect(await again.send({ type: 'turn', id: 'once', hand: 1 })).toMatchObject({ code: 'not_joined' });
    await again.join(id, { afterSeq: 0 });
    expect(await again.send({ type: 'turn', id: 'once', at: 5 })).toEqual(first);
    expect(await again.send({ type: 'call', id: 'once' })).toMatchObject({ code: 'id_reused' });
    expect(typed(again, 'StockTurned')).toHaveLength(1);
  });

  it('from the hand before are refused', async () => {
    const { clients } = await dealt(server, 2, { ...ONE_ACE, rules: { ...ONE_CARD, nextHandMs: 0 } });
    await clients[0].send({ type: 'play', card: 'AS' });
    await clients[0].send({ type: 'call' });
    await clients[0].sees('HandDealt', { hand: 2 });
    expect(await clients[0].send({ type: 'turn', hand: 1 })).toMatchObject({ code: 'wrong_hand' });
  });

  it('that change nothing are ok and log nothing', async () => {
    const { clients } = await dealt(server, 2, ACE_AND_TWO);
    const { seq } = await clients[0].send({ type: 'vote', reset: true });
    expect(await clients[0].send({ type: 'vote', reset: true })).toEqual({ ok: true, seq });
  });

  it('come only from those with a place', async () => {
    const { id } = await dealt(server, 2);
    for (const player of [null, await server.signUp('Stranger')]) {
      const watcher = new PlainClient(server.url, player?.token);
      expect(await watcher.join(id)).toMatchObject({ ok: true, seat: null });
      expect(await watcher.send({ type: 'turn' })).toMatchObject({ ok: false, code: 'not_seated' });
    }
  });
});

it('answers a ping', async () => {
  const { clients } = await dealt(server, 2, ACE_AND_TWO);
  expect(await clients[0].ask('ping', {})).toEqual({ ok: true });
});

describe('bad input', () => {
  it('is refused by its cause, and changes nothing', async () => {
    const { clients } = await dealt(server, 2, ACE_AND_TWO);
    const [client] = clients;
    const { seq } = client.view;
    for (const name of ['join', 'command', 'leave', 'shuffle']) {
      client.socket.emit(name, null);
      client.socket.emit(name);
      for (const message of [null, [], 'turn', 7, {}, Buffer.from('turn')]) {
        expect(await client.ask(name, message)).toMatchObject({ ok: false, code: 'invalid' });
      }
    }
    for (const [command, field] of [
      [{ type: 'cheat' }, 'type'],
      [{ type: 'play', card: '1H' }, 'card'],
      [{ type: 'play', card: 'AH', fondation: 1 }, 'fondation'],
      [{ type: 'play', card: 'AH', as: '2H' }, 'as'],
      [{ type: 'move', card: 'AH', pile: 4 }, 'pile'],
      [{ type: 'turn', id: 'a\0b' }, 'id'],
      [{ type: 'turn', id: 'x'.repeat(65) }, 'id'],
    ]) {
      expect(await client.send(command)).toMatchObject({ code: 'invalid', field });
    }
    expect((await client.send({ type: 'turn', id: 'x'.repeat(5000) })).message).toContain('4096 bytes');
    expect(await client.send({ type: 'call' })).toMatchObject({ code: 'nertz_not_empty' });
    expect(await client.send({ type: 'turn' })).toEqual({ ok: true, seq: seq + 1 });
  });

  it('names no match, or an event that has not happened', async () => {
    const { id } = await dealt(server, 2);
    const client = new PlainClient(server.url);
    for (const matchId of ['nonsense', '00000000-0000-4000-8000-000000000000']) {
      expect(await client.join(matchId)).toMatchObject({ code: 'not_found' });
    }
    expect(await client.join(id, { afterSeq: 9999 })).toMatchObject({ code: 'invalid', field: 'afterSeq' });
  });

  it('carries an unknown token', async () => {
    const [error] = await once(new PlainClient(server.url, 'nz_wrong').socket, 'connect_error');
    expect(error.data).toMatchObject({ code: 'unauthorized' });
  });
});

describe('coming and going', () => {
  it('moves a player to the newer socket, and keeps them present when the old one goes', async () => {
    const { id, players, clients } = await dealt(server, 2, ACE_AND_TWO);
    const phone = await joined(server, players[0], id);
    expect(await clients[0].hears('left')).toEqual({ matchId: id, reason: 'displaced' });
    expect(await clients[0].send({ type: 'turn' })).toMatchObject({ code: 'not_joined' });
    clients[0].close();
    const { seq } = await phone.send({ type: 'turn' });
    await clients[1].sees('StockTurned', { seq });
    expect(typed(clients[1], 'PlayerLeft')).toEqual([]);
  });

  it('has a stand-in play, marked, for one who leaves, until they return', async () => {
    const { id, players, clients } = await dealt(server, 2, { ...ACE_AND_TWO, rules: { standIn: 'hard' } });
    await clients[0].ask('leave', { matchId: id });
    await clients[1].sees('CardPlayed', { playerId: players[0].id, standIn: true });
    await clients[0].join(id);
    const { seq } = await clients[1].sees('StandInEnded');
    const own = await clients[0].send({ type: 'turn' });
    await clients[1].sees('StockTurned', { seq: own.seq });
    expect(clients[1].events.filter((event) => event.seq > seq && event.standIn)).toEqual([]);
  });

  it("scores a leaver's seat as it lies", async () => {
    const { id, clients } = await dealt(server, 2, { ...ONE_ACE, rules: { ...ONE_CARD, standIn: 'none' } });
    await clients[1].ask('leave', { matchId: id });
    await clients[0].send({ type: 'play', card: 'AS' });
    await clients[0].send({ type: 'call' });
    expect((await clients[0].sees('HandEnded')).scores[1]).toMatchObject({ played: 0, left: 1, points: -2 });
  });

  it('pauses with nobody there, frees its bots and its memory, and resumes with the same cards', async () => {
    const ada = await server.signUp();
    const { id } = await server.createMatch(ada, {
      seats: [{ kind: 'me' }, { kind: 'bot', paceMs: 60_000 }],
    });
    const first = await joined(server, ada, id);
    await first.sees('PlayerArrived', { seat: 1 });
    await first.send({ type: 'ready' });
    await first.sees('HandDealt');
    first.close();
    await eventually(async () => {
      const heads = await server.backend.query('SELECT owner FROM match_heads WHERE match_id = $1', [id]);
      expect(heads).toEqual([{ owner: null }]);
    });
    const second = await joined(server, ada, id, { afterSeq: first.view.seq });
    await second.sees('PlayerLeft', { seat: 1 });
    const { startsAt, actedAt } = await second.sees('MatchResumed');
    expect(startsAt - actedAt).toBe(3000);
    expect(second.view.seats[0].work).toEqual(first.view.seats[0].work);
    await second.sees('PlayerArrived', { seat: 1 });
  });

  it('abandons a match that everyone resigns, and tells them of the rematch', async () => {
    const { id, players, clients } = await dealt(server, 2);
    const acks = await together(clients, { type: 'resign', id: 'enough' });
    expect(await clients[0].sees('MatchEnded')).toMatchObject({ reason: 'abandoned', winners: [] });
    expect(await together(clients, { type: 'resign', id: 'enough' })).toEqual(acks);
    const { body } = await server.as(players[0]).post(`/v1/matches/${id}/rematch`).expect(201);
    expect(await clients[1].hears('rematch')).toEqual({ matchId: id, rematchId: body.id });
  });

  it('tells a player whom the host removes, and everyone of a new name', async () => {
    const [ada, bo] = [await server.signUp('Ada'), await server.signUp('Bo')];
    const { id } = await server.createMatch(ada, {
      seats: [{ kind: 'me' }, { kind: 'player', playerId: bo.id }],
    });
    const [host, guest] = [await joined(server, ada, id), await joined(server, bo, id)];
    await server.as(bo).patch('/v1/players/me').send({ name: 'Bea' }).expect(200);
    await host.sees('PlayerRenamed', { name: 'Bea' });
    await server.as(ada).put(`/v1/matches/${id}/seats/1`).send({ kind: 'open' }).expect(200);
    expect(await guest.hears('left')).toEqual({ matchId: id, reason: 'removed' });
  });
});

it("tells everyone each player's round trip and the table's delay", async () => {
  const { id, players } = await dealt(server, 2);
  const watcher = new PlainClient(server.url);
  const { timing } = await eventually(async () => {
    const ack = await watcher.join(id);
    expect(ack.timing.players.map(({ rttMs }) => typeof rttMs)).toEqual(['number', 'number']);
    return ack;
  });
  expect(new Set(timing.players.map(({ playerId }) => playerId))).toEqual(
    new Set(players.map((player) => player.id)),
  );
  expect(timing.delayMs).toBe(Math.max(...timing.players.map(({ allowanceMs }) => allowanceMs)));
  expect(watcher.heard.map(({ name }) => name)).not.toContain('probe');
});
