import { execFile, spawnSync } from 'node:child_process';
import { copyFile, mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { NertzClient } from '@nertz/client';
import { codeIn, ROOT } from '../docs/pages.js';
import { Nertz, runNertz } from '../e2e/process.js';
import { useServer } from '../e2e/server.js';

const PYTHON = ['python3', '/usr/bin/python3'].find(
  (python) => spawnSync(python, ['-c', 'import requests, socketio, websocket']).status === 0,
);
const skipsPython = PYTHON === undefined && process.env.NERTZ_TEST_ALL !== '1';
if (skipsPython) console.warn('Skipping examples/bot.py: no python3 has python-socketio[client].');

const server = useServer();
let folder: string;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'nertz-programs-'));
});
afterAll(() => rm(folder, { recursive: true, force: true }));

/** A program's output. It must end by itself, and well. */
async function run(program: string, args: string[], cwd = ROOT) {
  const env = { ...process.env, NERTZ_URL: server.url, no_proxy: '127.0.0.1' };
  return (await promisify(execFile)(program, args, { cwd, env, timeout: 110_000 })).stdout;
}

function runBlocks(blocks: string[]) {
  const code = blocks.join('').replaceAll('http://127.0.0.1:3000', server.url);
  return run(process.execPath, ['--input-type=module', '--eval', code]);
}

/** Checks that the match named in the output is over, and that seat 0 played in it. */
async function playedMatch(output: string) {
  const id = /match ([\w-]{16,})/i.exec(output)?.[1] ?? output;
  const replay = await new NertzClient(server).getReplay(id);
  expect(replay.match.status).toBe('finished');
  const move = expect.stringMatching(/^(StockTurned|CardPlayed|CardMoved)$/);
  expect(replay.events).toContainEqual(expect.objectContaining({ type: move, seat: 0 }));
  return replay;
}

describe('the examples', () => {
  it.concurrent('play.js plays to the target, then reads the replay and the analytics', async () => {
    const output = await run(process.execPath, ['examples/play.js', server.url, '1']);
    const { match, events } = await playedMatch(output);
    expect(match.endReason).toBe('target');
    expect(output).toContain(`${match.totals[0]}  Example`);
    expect(output).toContain(`Replay: ${events.length} events`);
    expect(output).toContain(`Analytics: ${match.totals[0]} points`);
  });

  it.concurrent('bot.ts compiles against the package, and plays', async () => {
    await mkdir(join(folder, 'node_modules'));
    await symlink(ROOT, join(folder, 'node_modules/nertz'), 'junction');
    await copyFile(join(ROOT, 'examples/bot.ts'), join(folder, 'bot.mts'));
    const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node'];
    const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
    await run(
      process.execPath,
      [tsc, ...flags, '--typeRoots', join(ROOT, 'node_modules/@types'), 'bot.mts'],
      folder,
    );
    const output = await run(process.execPath, ['bot.mjs'], folder);
    expect(output).toContain((await playedMatch(output)).match.totals.join(' to '));
  });

  (skipsPython ? describe.skip : describe)('with Python', () => {
    it.concurrent('bot.py plays', async () => {
      const output = await run(PYTHON ?? 'python3', ['examples/bot.py']);
      expect(output).toContain((await playedMatch(output)).match.totals.join(' to '));
    });
  });

  it.concurrent.each([
    ['ts', ['bot.ts']],
    ['py', ['program.py', 'bot.py']],
  ])('in %s are in the guide as they are', async (language, names) => {
    const code = await Promise.all(names.map((name) => readFile(join(ROOT, 'examples', name), 'utf8')));
    expect(codeIn('docs/guides/write-a-bot.md', language)).toEqual(code);
  });

  it.concurrent("strategy.js has the guide's function as it is", async () => {
    const code = await readFile(join(ROOT, 'examples/strategy.js'), 'utf8');
    expect(codeIn('docs/guides/write-a-bot.md', 'js')).toEqual([code.slice(code.indexOf('export default'))]);
  });
});

describe("the README's examples", () => {
  it('run as one program', async () => {
    // It asks for its analytics once, and the server answers without a worker that is slow.
    const runIt = () => runBlocks(codeIn('README.md', 'js'));
    const first = await runIt();
    const output = first.includes(' in 0 hand.') ? await runIt() : first;
    expect(output).toMatch(/^\d+ events; totals (-?\d+),-?\d+\n\1 points in 1 hand\..*\nSeat [01,]+ won\n$/);
  });
});

describe("the reference's examples", () => {
  it('join a table with the client', async () => {
    const output = await runBlocks(codeIn('docs/reference/client.md', 'js'));
    expect(output.match(/'[A2-9TJQK][CDHS]'/g)).toHaveLength(4);
  });

  it('open a table', async () => {
    const [body] = codeIn('docs/reference/api.md', 'json');
    const { seats } = await server.createMatch(await server.signUp(), JSON.parse(body));
    expect(seats).toMatchObject([{ players: [{}] }, { players: [{}, {}] }, { nertzPileSize: 15 }]);
  });

  it('fold a replay', async () => {
    const output = await runBlocks([
      `import { readFileSync } from 'node:fs';
      const replay = JSON.parse(readFileSync('test/formats/v1/replay.json', 'utf8'));`,
      ...codeIn('docs/reference/replays.md', 'js'),
      'console.log(`${view.seq}, ${piles.length} seats`);',
    ]);
    expect(output).toBe('20, 3 seats\n');
  });
});

describe('nertz bot', () => {
  const bot = (...args: string[]) => ['bot', '--url', server.url, '--pace', '0', ...args];

  async function openTable() {
    const host = new NertzClient(server);
    await host.signUp({ name: 'Host' });
    const rules = { maxHands: 1, nertzPileSize: 4, countdownMs: 0, maxLagMs: 0 };
    const seats = [{ kind: 'open' }, { kind: 'open' }] as const;
    // With these cards seat 1 cannot finish without a reset, so it has to wait for seat 0 to turn and vote.
    return { host, ...(await host.createMatch({ rules, seats: [...seats], seed: 'nertz bot 55' })) };
  }

  it('seats a strategy by invite code, and a level by id and token', async () => {
    const { id, code } = await openTable();
    const strategy = join(folder, 'turner.mjs');
    await writeFile(strategy, 'export default () => null;');
    const { token } = await server.signUp('Regular', 'bot');
    const runs = await Promise.all([
      runNertz(bot(code.toLowerCase(), '--seat', '0', '--strategy', strategy, '--name', 'Turner')),
      runNertz(bot(id, '--seat', '1', '--level', 'medium'), { NERTZ_TOKEN: token }),
    ]);
    expect(runs).toMatchObject([{ code: 0 }, { code: 0 }]);
    const { match } = await playedMatch(runs[0].stdout);
    expect(match.seats).toMatchObject([
      { players: [{ name: 'Turner', kind: 'bot' }] },
      { players: [{ name: 'Regular' }] },
    ]);
    // Four cards left and none played: the file played this seat, not a level.
    expect(match.totals[0]).toBe(-8);
    expect(runs[1].stdout).toContain(`${match.totals[1]}  Regular  wins`);
  });

  it('leaves on Ctrl-C, comes back with its token, and says when it is removed', async () => {
    const { host, id, code } = await openTable();
    const first = new Nertz(bot(code));
    const [, token] = await first.prints(/NERTZ_TOKEN=(\S+)\nPlaying seat 0/);
    expect(await first.signal('SIGINT')).toBe(0);
    const second = new Nertz(bot(id, '--token', token));
    await second.prints(/^Playing seat 0/);
    await host.setSeat(id, 0, { kind: 'open' });
    expect(await second.exited).toBe(1);
    expect(second.stderr).toBe('nertz: The place was taken away.\n');
  });

  it.each([
    [['NOSUCH'], /invite code/],
    [['NOSUCH', '--strategy', 'missing.js'], /no strategy file/],
    [['NOSUCH', '--program', 'exit 3'], /"exit 3" ended with exit code 3/],
    [[], /missing required argument 'match'/],
    [['NOSUCH', '--accept'], /cannot be used with a match/],
    [['--accept', '--token', 'nonsense'], /token/],
    [['NOSUCH', '--url', 'ftp://localhost'], /must look like/],
  ])('refuses %j in one line', async (args, cause) => {
    const { code, stderr } = await runNertz(bot(...args));
    expect(code).toBe(1);
    expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(cause)]);
  });
});
