import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { autoplay, type JoinOptions, type LiveTable, NertzClient } from '@nertz/client';
import { ME, type Request, ScriptedServer } from './scripted-server.js';

const QUICK = { minDelayMs: 1, maxDelayMs: 4 };
const refusal = (code: string) => ({ ok: false, code, message: `It is ${code}.` });
const mine = ({ body }: Request) => ({ seat: 0, playerId: ME, commandId: body.id });
const turned = { type: 'StockTurned', count: 3, top: '2C' };
const played = { type: 'CardPlayed', card: '5H', from: 'nertz', foundation: 0, revealed: 'JD' };
const rival = { seat: 1, playerId: 'bo', commandId: 'theirs' };

let server: ScriptedServer;
let client: NertzClient;
let ended: AbortController;

beforeEach(async () => {
  server = new ScriptedServer();
  client = new NertzClient({ url: await server.listen(), token: 'secret' });
  ended = new AbortController();
});

afterEach(async () => {
  ended.abort();
  await server.close();
});

const open = (options?: JoinOptions) =>
  client.join('m', { reconnect: QUICK, signal: ended.signal, ...options });

async function join(options?: JoinOptions): Promise<LiveTable> {
  const [table] = await Promise.all([open(options), server.acceptJoin()]);
  return table;
}

function seqsHeard(table: LiveTable): number[] {
  const seqs: number[] = [];
  table.on('events', (events) => seqs.push(...events.map(({ seq }) => seq)));
  return seqs;
}

describe('a stall', () => {
  const stalledIs = (table: LiveTable, stalled: boolean) =>
    table.until(() => table.snapshot().stalled === stalled);

  it('is noticed by a ping that is not answered, and ends with its answer', async () => {
    const table = await join({ stallMs: 30 });
    const { answer } = await server.next('ping');
    await stalledIs(table, true);
    expect(table.snapshot().status).toBe('connected');
    answer({ ok: true });
    await stalledIs(table, false);
  });

  it('is noticed between hands by a command alone, and ends with the connection', async () => {
    server.view = { ...server.view, status: 'between' };
    const table = await join({ stallMs: 30 });
    void table.send({ type: 'ready' });
    await stalledIs(table, true);
    expect(server.requests.map(({ name }) => name)).not.toContain('ping');
    server.socket.conn.close();
    await stalledIs(table, false);
    expect(table.snapshot().status).toBe('reconnecting');
  });
});

describe('joining', () => {
  it('gives the view and the seat, presents the token, and names the match for a proxy', async () => {
    const table = await join();
    expect(table.snapshot()).toMatchObject({ view: server.view, seat: 0, playerId: ME, status: 'connected' });
    expect(server.socket.handshake).toMatchObject({ auth: { token: 'secret' }, query: { match: 'm' } });
  });

  it('does not try a bad token twice', async () => {
    server.handshakes.push(refusal('unauthorized'));
    await expect(open()).rejects.toMatchObject({ name: 'NertzError', code: 'unauthorized' });
    expect(server.connections).toBe(1);
  });

  it('tries again while the server is busy', async () => {
    server.handshakes.push(refusal('unavailable'), refusal('rate_limited'));
    await join();
    expect(server.connections).toBe(3);
  });

  it('says how long to wait when it gives up at a limit', async () => {
    server.handshakes.push({ ...refusal('rate_limited'), retryAfterMs: 7000 });
    await expect(open({ reconnect: false })).rejects.toMatchObject({
      code: 'rate_limited',
      retryAfterMs: 7000,
    });
  });

  it('gives up on a server that never answered', async () => {
    await server.close();
    await expect(open()).rejects.toMatchObject({ code: 'unreachable' });
  });

  it('notices a link that breaks before its first packet', async () => {
    server.hangUpAfterUpgrade();
    await expect(open({ reconnect: false })).rejects.toThrow('was lost');
  });

  it('can be aborted', async () => {
    const joining = open();
    await server.next('join');
    ended.abort(new Error('Enough'));
    await expect(joining).rejects.toThrow('Enough');
  });

  it('keeps events that overtake the answer', async () => {
    const joining = open();
    const request = await server.next('join');
    const { view } = server;
    server.broadcast(server.commit({ ...turned, ...rival }));
    server.accept(request, { view });
    expect((await joining).view).toEqual(server.view);
  });
});

describe('commands', () => {
  it('are stamped by the last message', async () => {
    const table = await join();
    const before = performance.now();
    await server.roundTrip(5_000_000);
    void table.send({ type: 'turn' });
    const elapsed = performance.now() - before;
    const { body } = await server.next('command');
    expect(body).toMatchObject({ type: 'turn', matchId: 'm', hand: 1 });
    expect(body.at).toBeGreaterThanOrEqual(4_999_999);
    expect(body.at).toBeLessThanOrEqual(5_000_000 + elapsed);
  });

  it('are not stamped inside a countdown that was seen to end, when a slow message sets the time back', async () => {
    server.view = { ...server.view, startsAt: 4_000_000 };
    const table = await join();
    expect(table.legalMoves()).toEqual([]);
    await server.roundTrip(5_000_000);
    expect(table.legalMoves()).not.toEqual([]);
    await server.roundTrip(3_000_000);
    void table.send({ type: 'turn' });
    expect((await server.next('command')).body.at).toBe(4_000_000);
  });

  it('resolve only once their events are in the view', async () => {
    const table = await join();
    const sent = table.send({ type: 'turn' }).then(() => table.view.seq);
    const command = await server.next('command');
    command.answer({ ok: true, seq: server.commit({ ...turned, ...mine(command) }).seq });
    await server.acceptJoin();
    expect(await sent).toBe(11);
  });

  it.each(['unavailable', 'not_joined'])('are sent again after %s, unchanged and in order', async (code) => {
    const table = await join();
    const answers = [table.send({ type: 'turn' }), table.send({ type: 'call' })];
    const [first, second] = [await server.next('command'), await server.next('command')];
    first.answer(refusal(code));
    const rejoin = await server.next('join');
    answers.push(table.send({ type: 'vote', reset: true }));
    server.accept(rejoin, { view: { ...server.view, hand: 2 } });
    second.answer(refusal('not_joined'));
    const again = [await server.next('command'), await server.next('command'), await server.next('command')];
    expect(again.map(({ body }) => body)).toMatchObject([first.body, second.body, { type: 'vote', hand: 1 }]);
    for (const { answer } of again) answer(refusal('wrong_hand'));
    expect(await Promise.all(answers)).toEqual(again.map(() => refusal('wrong_hand')));
    await server.roundTrip();
    expect(server.requests).toEqual([]);
  });

  it('are answered from the log, and never run after a later one', async () => {
    const table = await join();
    const answers = [table.send({ type: 'call' }), table.send({ type: 'play', card: '5H' })];
    await server.next('command');
    server.commit({ type: 'RaceLost', marginMs: 42, ...mine(await server.next('command')) });
    server.socket.disconnect();
    await server.acceptJoin();
    expect(await Promise.all(answers)).toMatchObject([{ ok: false }, { code: 'race_lost', marginMs: 42 }]);
    await server.roundTrip();
    expect(server.requests).toEqual([]);
  });

  it('resolve when the table closes', async () => {
    const table = await join();
    const answer = table.send({ type: 'turn' });
    table.close();
    expect(await answer).toMatchObject({ code: 'unavailable' });
    expect(await table.send({ type: 'turn' })).toMatchObject({ code: 'not_joined' });
  });
});

describe('the prediction', () => {
  it('shows a move at once, and the card beneath when the server does', async () => {
    const table = await join();
    void table.send({ type: 'play', card: '5H' });
    expect(table.snapshot().predicted.seats[0]?.nertz).toEqual({ count: 12, top: null });
    expect(table.view).toEqual(server.view);
    expect(table.legalMoves()).not.toContainEqual({ type: 'play', card: '5H' });
    server.broadcast(server.commit({ ...played, ...mine(await server.next('command')) }));
    await server.roundTrip();
    expect(table.snapshot()).toMatchObject({ predicted: server.view, pending: [] });
  });

  it('does not count a turn twice between its event and its answer', async () => {
    const table = await join();
    void table.send({ type: 'turn' });
    void table.send({ type: 'turn' });
    server.broadcast(server.commit({ ...turned, ...mine(await server.next('command')) }));
    await server.roundTrip();
    expect(table.snapshot().predicted.seats[0]).toMatchObject({ stock: { count: 29 }, waste: { top: null } });
  });

  it('passes over a malformed command', async () => {
    const table = await join();
    for (const command of [{ type: 'flip' }, { type: 'play', card: null }]) void table.send(command as never);
    expect(table.snapshot().predicted).toEqual(server.view);
  });

  it('rolls back a refused move and keeps the next', async () => {
    const table = await join();
    const answer = table.send({ type: 'play', card: '5H' });
    void table.send({ type: 'move', card: '8D', pile: 0 });
    (await server.next('command')).answer(refusal('rate_limited'));
    await answer;
    expect(table.snapshot().predicted.seats[0]).toMatchObject({
      nertz: { count: 13, top: '5H' },
      work: [['9S', '8D'], [], ['KH'], ['4C']],
    });
  });

  it('rolls back as soon as a rival takes the spot', async () => {
    const table = await join();
    void table.send({ type: 'play', card: '5H' });
    server.broadcast(server.commit({ ...played, ...rival }));
    await server.roundTrip();
    expect(table.snapshot()).toMatchObject({
      predicted: server.view,
      pending: [{ command: { card: '5H' } }],
    });
  });

  it('is the same object until something changes', async () => {
    const { snapshot, subscribe } = await join();
    const before = snapshot();
    const seen: unknown[] = [];
    subscribe(() => seen.push(snapshot().timing.delayMs));
    expect(snapshot()).toBe(before);
    server.socket.emit('timing', { matchId: 'm', now: 1, delayMs: 80, players: [] });
    await server.roundTrip();
    expect(seen).toEqual([80]);
  });
});

describe('resuming', () => {
  it.each<[string, () => void]>([
    ['a broken link', () => server.socket.conn.close()],
    ['being disconnected', () => server.socket.disconnect()],
    ['a reload', () => server.socket.emit('left', { matchId: 'm', reason: 'reload' })],
    ['a gap', () => server.broadcast(server.commit({ type: 'FromTheFuture' }))],
  ])('after %s delivers each event once', async (_name, interrupt) => {
    const table = await join();
    const seqs = seqsHeard(table);
    server.broadcast(server.commit({ ...turned, ...rival }));
    await server.roundTrip();
    const missed = server.commit({ ...played, ...rival });
    interrupt();
    expect((await server.acceptJoin()).body).toEqual({ matchId: 'm', afterSeq: 11 });
    server.broadcast(missed);
    server.broadcast(server.commit({ ...turned, ...rival }));
    await server.roundTrip();
    expect(seqs).toEqual(Array.from({ length: server.view.seq - 10 }, (_, index) => 11 + index));
    expect(table.view).toEqual(server.view);
  });

  it.each(['displaced', 'removed'])('stops when %s', async (reason) => {
    const table = await join();
    const waiting = table.until(({ status }) => status === 'finished');
    server.socket.emit('left', { matchId: 'm', reason });
    await expect(waiting).rejects.toMatchObject({ code: reason });
    expect(await table.closed).toMatchObject({ reason });
  });

  it('notices a place that was taken away meanwhile', async () => {
    const table = await join();
    server.socket.disconnect();
    await server.acceptJoin({ seat: null, playerId: null });
    expect(await table.closed).toMatchObject({ reason: 'removed' });
  });

  it('can be turned off', async () => {
    const table = await join({ reconnect: false });
    server.socket.disconnect();
    expect(await table.closed).toMatchObject({ reason: 'disconnected' });
  });

  it('tells of a rematch once', async () => {
    const table = await join();
    const heard: string[] = [];
    table.on('rematch', (id) => heard.push(id));
    server.socket.emit('rematch', { matchId: 'm', rematchId: 'next' });
    await Promise.all([table.rejoin(), server.acceptJoin({ rematchId: 'next' })]);
    expect(heard).toEqual(['next']);
  });
});

it('autoplay gets ready at a table that paused because its player sat out a hand', async () => {
  const result = { hand: 1, reason: 'called', caller: 1, scores: [] } as const;
  server.view = { ...server.view, status: 'paused', pausedBy: 'empty', result };
  const table = await join();
  const playing = autoplay(table, () => null);
  expect((await server.next('command')).body).toMatchObject({ type: 'ready', hand: 1 });
  table.close();
  await expect(playing).rejects.toMatchObject({ code: 'closed' });
});
