import { once } from 'node:events';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { startEmbedded } from '#nertz/embedded';
import { int32, message } from '../../libs/embedded/src/wire.js';
import { closeClients, column, connect, until } from './clients.js';
import { initialisedFolder, removeFolders } from './folders.js';
import { FLUSH, openSocket, rawClient, statement, SYNC } from './raw-client.js';

let embedded, url, ann, bob;

const cards = (client) => column(client, 'SELECT rank FROM cards ORDER BY rank');
const searchPath = async (client) => (await column(client, 'SHOW search_path'))[0];

beforeAll(async () => {
  embedded = await startEmbedded(await initialisedFolder());
  url = embedded.url;
});
beforeEach(async () => {
  [ann, bob] = await Promise.all([connect(url), connect(url)]);
  await ann.query('DROP TABLE IF EXISTS cards; CREATE TABLE cards (rank int PRIMARY KEY)');
});
afterEach(closeClients);
afterAll(async () => {
  await embedded.stop();
  await removeFolders();
});

describe('transactions', () => {
  it("keep another client's statements out", async () => {
    await ann.query('BEGIN');
    const waiting = bob.query('INSERT INTO cards VALUES (2)');
    await ann.query('INSERT INTO cards VALUES ($1)', [1]);
    expect(await cards(ann)).toEqual([1]);
    await ann.query('ROLLBACK');
    await waiting;
    expect(await cards(ann)).toEqual([2]);
  });

  it('let the connection that commits moves go before those that waited longer', async () => {
    await ann.query('CREATE SEQUENCE turns');
    const commits = await connect(url, { application_name: 'nertz commits' });
    await ann.query('BEGIN');
    const turns = [];
    for (const client of [bob, commits]) {
      turns.push(column(client, "SELECT nextval('turns')::int"));
      // The answer to this shows that the server has read its sockets since.
      await ann.query('SELECT 1');
    }
    await ann.query('COMMIT');
    expect(await Promise.all(turns)).toEqual([[2], [1]]);
  });

  it('lose no update among many clients', async () => {
    await ann.query('INSERT INTO cards VALUES (0)');
    const count = async () => {
      const client = await connect(url);
      for (let round = 0; round < 10; round++) {
        await client.query('BEGIN');
        const [rank] = await cards(client);
        await client.query('UPDATE cards SET rank = $1', [rank + 1]);
        await client.query('COMMIT');
      }
    };
    await Promise.all(Array.from({ length: 8 }, count));
    expect(await cards(bob)).toEqual([80]);
  });

  it.each([
    ['a transaction', [message('Q', 'BEGIN; INSERT INTO cards VALUES (1)')], 'Z'],
    ['a failed transaction', [message('Q', 'BEGIN; INSERT INTO cards VALUES (1); SELECT 1 / 0')], 'Z'],
    ['a pipeline', [...statement('INSERT INTO cards VALUES (1)'), FLUSH], 'C'],
    [
      'a failed pipeline',
      [...statement('INSERT INTO cards VALUES (1)'), ...statement('nonsense'), FLUSH],
      'E',
    ],
    [
      'half a message',
      [message('Q', 'BEGIN; INSERT INTO cards VALUES (1)'), message('Q', 'COMMIT').subarray(0, 8)],
      'Z',
    ],
  ])('roll back when a client leaves during %s', async (_, messages, last) => {
    const { ask, socket } = await rawClient(url);
    await ask(messages, last);
    socket.destroy();
    await bob.query('INSERT INTO cards VALUES ($1)', [2]);
    expect(await cards(ann)).toEqual([2]);
  });
});

describe('errors', () => {
  it.each([
    ['Parse', 'SELEC $1', 1, '42601'],
    ['Bind', 'SELECT $1::int', 'ace', '22P02'],
    ['Execute', 'INSERT INTO cards VALUES ($1), ($1)', 1, '23505'],
  ])('at %s reach only their own client, which carries on', async (_, sql, value, code) => {
    const [failed, other] = await Promise.allSettled([
      ann.query(sql, [value]),
      column(bob, 'SELECT $1::int', [7]),
    ]);
    expect(failed.reason).toMatchObject({ code });
    expect(other.value).toEqual([7]);
    expect(await column(ann, 'SELECT $1::int', [8])).toEqual([8]);
  });

  it('at Sync undo the statement', async () => {
    await ann.query('CREATE TABLE late (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)');
    await expect(ann.query('INSERT INTO late VALUES ($1), ($1)', [1])).rejects.toMatchObject({
      code: '23505',
    });
    expect(await column(ann, 'SELECT n FROM late')).toEqual([]);
  });

  it('skip the rest of a pipeline, and bring one ReadyForQuery at its Sync', async () => {
    const { ask, socket } = await rawClient(url);
    expect(await ask([...statement('nonsense'), FLUSH], 'E')).toBe('E');
    const waiting = cards(bob);
    expect(await ask([...statement('INSERT INTO cards VALUES (1)'), SYNC], 'Z')).toBe('Z');
    expect(await waiting).toEqual([]);
    socket.destroy();
  });

  it('leave a transaction to its owner, which may return to a savepoint', async () => {
    await ann.query('BEGIN; INSERT INTO cards VALUES (1); SAVEPOINT one');
    await expect(ann.query('INSERT INTO cards VALUES ($1)', [1])).rejects.toMatchObject({ code: '23505' });
    const waiting = cards(bob);
    await expect(cards(ann)).rejects.toMatchObject({ code: '25P02' });
    await ann.query('ROLLBACK TO one; COMMIT');
    expect(await waiting).toEqual([1]);
  });

  it('include runaway recursion and COPY from the client', async () => {
    await ann.query('CREATE FUNCTION dive() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN dive(); END $$');
    await expect(ann.query('SELECT dive()')).rejects.toMatchObject({ code: '54001' });
    const nested = '['.repeat(100_000) + ']'.repeat(100_000);
    await expect(ann.query('SELECT $1::jsonb', [nested])).rejects.toMatchObject({ code: '54001' });
    await expect(ann.query('COPY cards FROM STDIN')).rejects.toThrow('does not support it');
    expect(await cards(bob)).toEqual([]);
  });

  it.each([
    ['an unknown message', message('?')],
    ['an impossible length', Buffer.concat([Buffer.from('Q'), int32(1)])],
    ['a name without an end', Buffer.concat([message('P', Buffer.from('name')), SYNC])],
  ])('end only the connection that sends %s', async (_, bytes) => {
    const { ask, socket } = await rawClient(url);
    const closed = once(socket, 'close');
    expect(await ask([bytes], 'E')).toBe('E');
    await closed;
    expect(await cards(bob)).toEqual([]);
  });
});

describe('the wire', () => {
  it('declines SSL', async () => {
    const socket = openSocket(url);
    socket.write(Buffer.concat([int32(8), int32(80877103)]));
    expect(String(await once(socket, 'data'))).toBe('N');
    socket.destroy();
  });

  it('carries values of many chunks both ways', async () => {
    const text = '♠♥♦♣'.repeat(300_000);
    expect((await column(ann, 'SELECT $1::text', [text]))[0] === text).toBe(true);
  });

  it('fetches a result in pages', async () => {
    const { rows } = await ann.query({ text: 'SELECT generate_series(1, 25) AS n', rows: 10 });
    expect(rows).toHaveLength(25);
    expect(await cards(bob)).toEqual([]);
  });
});

describe('named statements', () => {
  it('belong to their client, and go with it', async () => {
    const run = async (client, text) => (await client.query({ name: 'same', text })).rows[0].who;
    for (let round = 0; round < 2; round++) {
      expect(await run(ann, `SELECT 'ann' AS who`)).toBe('ann');
      expect(await run(bob, `SELECT 'bob' AS who`)).toBe('bob');
    }
    await ann.end();
    const prepared = () => column(bob, 'SELECT statement FROM pg_prepared_statements');
    await until(async () => (await prepared()).length < 2);
    expect(await prepared()).toEqual([`SELECT 'bob' AS who`]);
  });
});

describe('settings', () => {
  it('from startup options stay with their client', async () => {
    const cat = await connect(url, { options: `-c search_path="it's",\\ public -c work_mem=7MB` });
    for (let round = 0; round < 2; round++) {
      expect(await searchPath(cat)).toBe(`"it's", public`);
      expect(await column(cat, 'SHOW work_mem')).toEqual(['7MB']);
      expect(await searchPath(ann)).toBe('public');
      expect(await column(ann, 'SHOW work_mem')).toEqual(['4MB']);
    }
  });

  it('from SET stay with their client, and from SET LOCAL with their transaction', async () => {
    await ann.query('SET search_path = mine');
    expect(await searchPath(bob)).toBe('public');
    await ann.query('BEGIN; SET LOCAL search_path = brief');
    await ann.query('COMMIT');
    expect(await searchPath(bob)).toBe('public');
    expect(await searchPath(ann)).toBe('mine');
  });

  it('are right after a client leaves in a transaction that changed them', async () => {
    const cat = await connect(url, { options: '-c search_path=jobs' });
    await ann.query('BEGIN; SET LOCAL search_path = jobs');
    await ann.end();
    expect(await searchPath(cat)).toBe('jobs');
  });

  it('that are invalid end only their own client', async () => {
    const cat = await connect(url, { options: '-c work_mem=plenty' });
    await expect(cards(cat)).rejects.toThrow('invalid value for parameter "work_mem"');
    expect(await cards(bob)).toEqual([]);
  });

  it('that time a session out do not end the shared one', async () => {
    const timeouts = ['statement', 'idle_in_transaction_session', 'idle_session', 'transaction'];
    const cat = await connect(url, { options: timeouts.map((name) => `-c ${name}_timeout=1`).join(' ') });
    for (const sql of ['BEGIN', 'SELECT pg_sleep(0.01)', 'SELECT pg_sleep(0.01)', 'COMMIT'])
      await cat.query(sql);
    expect(await cards(bob)).toEqual([]);
  });
});

describe('notifications', () => {
  function heardBy(client) {
    const heard = [];
    client.on('notification', ({ channel, payload }) => heard.push(`${channel}:${payload}`));
    // A reply follows any notification that was already on its way.
    return () => client.query('SELECT 1').then(() => heard);
  }

  it('go to the listeners of a channel, on commit', async () => {
    const cat = await connect(url);
    const [annHeard, bobHeard, catHeard] = [ann, bob, cat].map(heardBy);
    await ann.query('-- LISTEN other;\nLISTEN Moves');
    await bob.query('LISTEN "Big ""news"""; LISTEN moves');
    await cat.query(`BEGIN; NOTIFY moves, 'undone'; ROLLBACK`);
    await cat.query('SELECT pg_notify($1, $2), pg_notify($3, $2)', ['moves', 'one', 'Big "news"']);
    expect(await annHeard()).toEqual(['moves:one']);
    expect(await bobHeard()).toEqual(['moves:one', 'Big "news":one']);
    expect(await catHeard()).toEqual([]);
  });

  it.each(['UNLISTEN moves', 'UNLISTEN *'])('stop only for the client that says %s', async (sql) => {
    const [annHeard, bobHeard] = [ann, bob].map(heardBy);
    await ann.query('LISTEN moves');
    await bob.query('LISTEN moves');
    await ann.query(sql);
    await ann.query(`NOTIFY moves, 'one'`);
    expect(await annHeard()).toEqual([]);
    expect(await bobHeard()).toEqual(['moves:one']);
  });
});
