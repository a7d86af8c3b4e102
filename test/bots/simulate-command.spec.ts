import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { simulate } from '@nertz/bots';
import { simulateCommand } from '../../apps/cli/src/simulate/simulate-command.js';
import { NERTZ_BIN } from '../nertz-bin.js';

const folder = mkdtempSync(join(tmpdir(), 'nertz-simulate-'));
afterAll(() => rmSync(folder, { recursive: true }));

function strategyFile(name: string, source: string) {
  writeFileSync(join(folder, name), source);
  return join(folder, name);
}

/** Runs the built command, since its threads load JavaScript. */
const run = (...args: string[]) =>
  new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [NERTZ_BIN, 'simulate', ...args], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });

describe('nertz simulate', () => {
  it('gives on two threads the figures of the simulator', async () => {
    const flags =
      '--matches 5 --seed s --preset quick --rule jokers --rule idleResetMs=null --rtt 20,90 --jitter 5';
    const { stdout } = await run('easy+medium', 'hard', ...flags.split(' '), '--threads', '2', '--json');
    const [near, far] = [20, 90].map((rttMs) => ({ rttMs, jitterMs: 5 }));
    const entrants = [{ level: 'easy', ...near, partner: { level: 'medium', ...near } }, far] as const;
    const rules = { jokers: true, idleResetMs: null };
    expect(JSON.parse(stdout)).toMatchObject({
      ...simulate({ entrants, game: 'match', seed: 's', preset: 'quick', rules }, 5),
      plan: { rules },
    });
  });

  it('seats the example strategy against hard, and prints a table', async () => {
    const { code, stdout } = await run('--bot', 'examples/strategy.js', '--hands', '4', '--threads', '1');
    expect(code).toBe(0);
    expect(stdout).toMatch(/^4 hands.*\n\nSeat +Pace +Wins.*\nexamples\/strategy.js +1100 ms .*±.*\nhard /);
  });

  it("keeps a strategy's printing out of the report", async () => {
    const file = strategyFile('chatty.mjs', 'console.log("hello"); export default () => null;');
    const { stdout, stderr } = await run(file, 'hard', '--hands', '2', '--json');
    expect([JSON.parse(stdout).hands, stderr]).toEqual([2, 'hello\n']);
  });

  it.each([
    ['missing.mjs', null, /no strategy file at .*missing.mjs/],
    ['syntax.mjs', 'export default (', /Cannot load .*syntax.mjs: SyntaxError/],
    ['named.mjs', 'export const choose = () => null;', /named.mjs must export a function by default/],
    [
      'throws.mjs',
      '\nexport default ({ nope }) => nope.card;',
      /threw in hand 1.*TypeError.*\n.*throws.mjs:2/,
    ],
    ['exits.mjs', 'export default () => process.exit(0);', /stopped its thread/],
  ])('names what is wrong with %s', async (name, source, message) => {
    const file = source === null ? join(folder, name) : strategyFile(name, source);
    expect(await run('--bot', file, '--threads', '1')).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });

  it.each([
    ['hard', '2 to 8 seats, not 1'],
    ['hard genius', '"genius" is not a level'],
    ['easy+easy+easy hard', 'more than two partners'],
    ['--rule joker=true', '"joker" is not a house rule'],
    ['--rule workPiles=9', 'workPiles: Must be a whole number from 4 to 6'],
    ['--hands 0', 'from 1 to 1000000'],
    ['--hands 2 --matches 2', 'cannot be used with'],
    ['--spike-ms 1,2', '--spike-ms has 2 values'],
    ['--spikes 5', 'from 0 to 1'],
  ])('refuses %s', async (args, message) => {
    const command = simulateCommand()
      .exitOverride()
      .configureOutput({ writeErr: () => undefined });
    await expect(command.parseAsync(args.split(' '), { from: 'user' })).rejects.toThrow(message);
  });
});
