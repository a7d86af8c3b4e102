import { afterEach, describe, expect, it } from '@jest/globals';
import { seededRandom } from '@nertz/bots';
import {
  autoplay,
  type Command,
  type CommandAck,
  type JoinOptions,
  type LiveEvent,
  type LiveTable,
  NertzClient,
  type NewMatch,
} from '@nertz/client';
import { evolveView, isOver } from '@nertz/domain';
import { useServer } from '../e2e/server.js';
import { freePort } from '../free-port.js';
import { greedy } from './greedy.js';
import { startRelay } from './relay.js';

const server = useServer({ PORT: await freePort() });
const QUICK = { minDelayMs: 2, maxDelayMs: 20 };
const opened: LiveTable[] = [];

afterEach(() => {
  for (const table of opened.splice(0)) table.close();
});

async function signUp(name: string) {
  const client = new NertzClient({ url: server.url });
  await client.signUp({ name });
  return client;
}

async function join(client: NertzClient, matchId: string, options?: JoinOptions) {
  const table = await client.join(matchId, { reconnect: QUICK, ...options });
  opened.push(table);
  return table;
}

async function twoPlayers(match: Partial<NewMatch> = {}) {
  const [ada, bo] = [await signUp('Ada'), await signUp('Bo')];
  const rules = { countdownMs: 0, maxLagMs: 0, standIn: 'none', ...match.rules } as const;
  const { id, code } = await ada.createMatch({ seats: [{ kind: 'me' }, { kind: 'open' }], ...match, rules });
  await bo.takeSeat(code);
  return { ada, bo, id };
}

async function deal(...tables: LiveTable[]) {
  await Promise.all(tables.map((table) => table.send({ type: 'ready' })));
  await Promise.all(tables.map((table) => table.until(({ status }) => status === 'playing')));
}

describe('REST', () => {
  it('manages a player', async () => {
    const client = await signUp('Ada');
    const stale = new NertzClient(client);
    const { id } = await client.rename('Ada L');
    await client.replaceToken();
    expect(await client.me()).toMatchObject({ id, name: 'Ada L' });
    expect(await client.getPlayer(id)).toMatchObject({ name: 'Ada L' });
    await expect(stale.me()).rejects.toMatchObject({ code: 'unauthorized', status: 401 });
    await expect(client.rename('')).rejects.toMatchObject({ code: 'invalid', field: 'name', status: 400 });
  });

  it('runs a match as its host, and the table hears of the rematch', async () => {
    const { ada, id } = await twoPlayers();
    const table = await join(ada, id);
    expect(await ada.editMatch(id, { title: 'Tuesday' })).toMatchObject({ title: 'Tuesday' });
    expect((await ada.setSeat(id, 2, { kind: 'bot', level: 'easy' })).seats).toHaveLength(3);
    expect((await ada.removeSeat(id, 2)).seats).toHaveLength(2);
    expect(await ada.startMatch(id)).toMatchObject({ status: 'playing' });
    expect(await ada.pauseMatch(id)).toMatchObject({ status: 'paused' });
    expect(await ada.resumeMatch(id)).toMatchObject({ status: 'playing' });
    expect(await ada.endMatch(id)).toMatchObject({ status: 'finished' });
    expect(await ada.getView(id, 1)).toMatchObject({ seq: 1, status: 'lobby' });
    const heard = new Promise((resolve) => table.on('rematch', resolve));
    const { id: rematchId, hostId } = await ada.rematch(id);
    expect(await heard).toBe(rematchId);
    expect(await ada.getMatch(id)).toMatchObject({ rematchId });
    expect((await ada.listMatches({ hostId })).items.map((match) => match.id)).toEqual([rematchId, id]);
  });
});

describe('a table', () => {
  it('names a bad token and a missing match', async () => {
    const { ada, id } = await twoPlayers();
    const stranger = new NertzClient({ url: server.url, token: 'wrong' });
    await expect(stranger.join(id)).rejects.toMatchObject({ code: 'unauthorized' });
    await expect(ada.join('nothing')).rejects.toMatchObject({ code: 'not_found' });
  });

  it('follows a player from watching to a seat that shifts, and to resigning', async () => {
    const [ada, bo] = [await signUp('Ada'), await signUp('Bo')];
    const { id } = await ada.createMatch({ seats: [{ kind: 'bot' }, { kind: 'me' }, { kind: 'open' }] });
    const table = await join(bo, id);
    expect(table.seat).toBeNull();
    await bo.takeSeat(id);
    await table.rejoin();
    expect(table.seat).toBe(2);
    await ada.removeSeat(id, 0);
    await table.until(({ seats }) => seats.length === 2);
    expect(table.seat).toBe(1);
    expect(await table.send({ type: 'resign' })).toMatchObject({ ok: true });
    await table.rejoin();
    expect(table.snapshot()).toMatchObject({ seat: null, playerId: null, status: 'connected' });
  });

  it('gives way to a newer join, and closes when its place is taken away', async () => {
    const { ada, bo, id } = await twoPlayers();
    const [older, newer] = [await join(bo, id), await join(bo, id)];
    expect(await older.closed).toMatchObject({ reason: 'displaced' });
    await ada.setSeat(id, 1, { kind: 'open' });
    expect(await newer.closed).toMatchObject({ reason: 'removed' });
  });

  it('carries commands across a restart of the server', async () => {
    const { ada, bo, id } = await twoPlayers();
    const [table, rival] = [await join(ada, id), await join(bo, id)];
    await deal(table, rival);
    const turns = [table.send({ type: 'turn' }), table.send({ type: 'turn' })];
    await server.kill();
    turns.push(table.send({ type: 'turn' }));
    await server.start();
    expect(await Promise.all(turns)).toMatchObject([{ ok: true }, { ok: true }, { ok: true }]);
    expect(table.view.seats[0].waste.count).toBe(9);
    expect(table.view).toEqual(await ada.getView(id, table.view.seq));
  });
});

/** Plays in bursts chosen from the predicted view, so that a cut finds several commands in flight. */
async function playInBursts(table: LiveTable) {
  const answers = new Map<string, Promise<CommandAck>>();
  const send = (command: Command) => {
    const answer = table.send(command);
    const id = table.snapshot().pending.at(-1)?.id;
    if (id !== undefined) answers.set(id, answer);
    return answer;
  };
  while (!isOver(table.view)) {
    const { seq, status } = table.view;
    const burst = status === 'playing' ? [] : [send({ type: 'ready' })];
    while (status === 'playing' && burst.length < 3) {
      const command = greedy({ view: table.snapshot().predicted, seat: 0, moves: table.legalMoves() });
      if (command === undefined) break;
      burst.push(send(command));
    }
    await Promise.all(burst);
    if (status !== 'playing' || burst.length === 0) await table.until((view) => view.seq > seq);
  }
  return answers;
}

it('finishes a match on a link that keeps breaking', async () => {
  const seed = 'first';
  const rules = { turnCount: 1, nertzPileSize: 5, maxHands: 2, idleResetMs: 1000 };
  const { ada, bo, id } = await twoPlayers({ seed, rules });
  const random = seededRandom(seed);
  let [cutting, cuts] = [false, 0];
  const relay = await startRelay(server.url, { cutsAt: () => cutting && random() < 0.08 && ++cuts > 0 });
  const table = await join(new NertzClient({ url: relay.url, token: ada.token }), id);
  const start = table.view;
  const heard: LiveEvent[] = [];
  table.on('events', (events) => heard.push(...events));
  cutting = true;
  const rival = autoplay(await join(bo, id), greedy, { paceMs: 10 });
  const [answers] = await Promise.all([playInBursts(table), rival]).finally(() => relay.close());

  const { events } = await ada.getReplay(id);
  const view = await ada.getView(id);
  expect(cuts).toBeGreaterThanOrEqual(3);
  expect(heard.map(({ seq }) => seq)).toEqual(events.slice(start.seq).map(({ seq }) => seq));
  expect(heard.reduce(evolveView, start)).toEqual(view);
  expect(table.snapshot()).toMatchObject({ view, predicted: view, pending: [] });

  const mine = events.flatMap((event) => ('commandId' in event && event.seat === 0 ? [event] : []));
  const logged = mine.map(({ commandId }) => commandId);
  const sent = [...answers.keys()];
  expect(logged).toEqual(sent.filter((commandId) => logged.includes(commandId)));
  for (const { type, commandId } of mine) {
    expect(await answers.get(commandId)).toMatchObject({ ok: type !== 'RaceLost' });
  }
});
