import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, describe, expect, it } from '@jest/globals';
import { playLive } from '@nertz/bots';
import { type LiveTable, NertzClient } from '@nertz/client';
import { Nertz } from '../e2e/process.js';
import { eventually, TestServer } from '../e2e/server.js';
import { freePort } from '../free-port.js';
import { folder, isRunning, LINGER, pidsIn, program, PYTHON_EXAMPLE, withPython } from './programs.js';

const PORT = await freePort();
const url = `http://127.0.0.1:${PORT}`;
const server = new TestServer({ PORT });
let started: Promise<unknown> | undefined;
const serverIsUp = () => (started ??= server.start());
afterAll(() => server.stop());

const leftovers: (() => unknown)[] = [];
afterEach(() => Promise.all(leftovers.splice(0).map((end) => end())));

function startBot(...args: string[]) {
  const bot = new Nertz(['bot', '--url', url, '--pace', '0', ...args]);
  leftovers.push(() => bot.signal('SIGTERM'));
  return bot;
}

const idOf = async (bot: Nertz) => (await bot.prints(/Online as .*\/players\/(\S+)\n/))[1];

async function account(kind: 'human' | 'bot' = 'human') {
  const client = new NertzClient({ url });
  await client.signUp({ name: 'Ada', kind });
  return client;
}

async function sit(client: NertzClient, matchId: string) {
  const table = await client.join(matchId);
  leftovers.push(() => table.close());
  return table;
}

async function challenge(host: NertzClient, playerId: string) {
  const rules = { maxHands: 1, nertzPileSize: 2, turnCount: 1, countdownMs: 0, maxLagMs: 0 };
  const seats = [{ kind: 'me' }, { kind: 'player', playerId }] as const;
  return sit(host, (await host.createMatch({ rules, seats: [...seats], seed: 'online' })).id);
}

const botAt = ({ seats }: LiveTable['view']) => seats[1].players[0];
const botArrives = (table: LiveTable) => table.until((view) => botAt(view).present);
const finish = (table: LiveTable) => playLive(table, { playerId: table.playerId ?? '', paceMs: 0 });

describe('a bot that stays online', () => {
  it('waits for the server, rides out its restart, and picks up its match after its own', async () => {
    const tokenFile = join(folder, 'bot.token');
    const first = startBot('--accept', '--token-file', tokenFile);
    await first.prints(/No answer from .* Trying again/);
    await serverIsUp();
    const botId = await idOf(first);
    expect(statSync(tokenFile).mode & 0o777).toBe(0o600);
    const host = await account();
    const table = await challenge(host, botId);
    await first.prints(/Playing seat 1/);

    await server.kill();
    await server.start();
    await first.prints(/Back at the table/);
    await botArrives(await challenge(host, botId));
    expect(await first.signal('SIGINT')).toBe(0);
    expect(first.stdout).toContain(`${table.matchId}  Left. The place is kept.`);

    // Its view is sealed, which must not keep the bot from its other matches.
    await new NertzClient({ url, token: readFileSync(tokenFile, 'utf8').trim() }).attemptDaily();
    const second = startBot('--accept', '--token-file', tokenFile);
    expect(await idOf(second)).toBe(botId);
    await finish(table);
    await second.prints(new RegExp(`${table.matchId}  The match is finished`));
    expect(first.stderr + second.stderr).toBe('');
  });

  withPython('with Python', () => {
    it('plays the Python example, declines when it is full, and takes a rematch', async () => {
      await serverIsUp();
      const bot = startBot('--accept', '--tables', '1', '--program', PYTHON_EXAMPLE);
      const [host, botId] = [await account(), await idOf(bot)];
      const table = await challenge(host, botId);
      await botArrives(table);
      const extra = await challenge(host, botId);
      await extra.until((view) => botAt(view).kind === 'open');

      await table.send({ type: 'ready' });
      await table.until((view) => view.seats[1].played > 0);
      await finish(table);
      await bot.prints(/The match is finished/);
      const rematch = await sit(host, (await host.rematch(table.matchId)).id);
      await rematch.until(({ seats }) => seats.every(({ players }) => players[0].present));
      await bot.prints(/Accepted a challenge from Ada.*Accepted a rematch from Ada/s);
      await bot.prints(/Declined a challenge from Ada, because every table is taken/);
      expect(bot.stderr).toBe('');
    });
  });

  it('resigns where its program keeps failing, plays on elsewhere, and leaves no process', async () => {
    await serverIsUp();
    const onLine = `if (JSON.parse(line).view.title === 'Cursed') throw new Error('oops'); console.log('null')`;
    const bot = startBot('--accept', '--program', program(onLine, LINGER));
    const [host, botId] = [await account(), await idOf(bot)];
    const [cursed, sound] = [await challenge(host, botId), await challenge(host, botId)];
    await host.editMatch(cursed.matchId, { title: 'Cursed' });
    await cursed.send({ type: 'ready' });
    await cursed.until((view) => botAt(view).resigned);
    expect(bot.stderr.match(new RegExp(`${cursed.matchId}  The program .* exit code 1`, 'g'))).toHaveLength(
      3,
    );

    await sound.send({ type: 'ready' });
    await sound.until((view) => view.seats[1].waste.count > 0);
    expect(await bot.signal('SIGINT')).toBe(0);
    await eventually(() => expect(pidsIn(bot.stderr).filter(isRunning)).toEqual([]));
    expect(pidsIn(bot.stderr)).toHaveLength(10);
  });

  it('gives back its place to a challenger who never gets ready', async () => {
    await serverIsUp();
    const bot = startBot('--accept', '--patience', '1');
    const table = await challenge(await account(), await idOf(bot));
    await table.until((view) => botAt(view).kind === 'open');
    await bot.prints(/Resigned, because the table has kept the bot waiting for 1 s/);
    expect(bot.stdout).toContain(`${table.matchId}  Playing seat 1`);
  });

  it('seeks again after each table, and takes no challenge unless it is told to', async () => {
    await serverIsUp();
    const bot = startBot('--seek', '--patience', '1');
    const table = await challenge(await account(), await idOf(bot));
    await table.until((view) => botAt(view).kind === 'open');
    const rivals = await Promise.all([1, 2, 3].map(async () => (await account('bot')).openInbox()));
    leftovers.push(() => rivals.forEach((inbox) => inbox.close()));
    const [matchId] = await Promise.all(rivals.map((inbox) => inbox.seek()));
    // The rivals never come, so the bot soon gives up this table.
    await bot.prints(new RegExp(`Seeking a table.*${matchId}  Playing.*Resigned.*Seeking a table`, 's'));
    expect(bot.stdout).toContain('Declined a challenge from Ada, because --accept was not given.');
  });
});
