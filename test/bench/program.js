// Times `nertz simulate` with the example program, and with the example strategy, which makes the same choices.
import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { NERTZ_BIN } from '../nertz-bin.js';
import { median } from './rig/figures.js';

const HANDS = 500;
const RUNS = 3;
const BOTS = [
  ['--bot', 'examples/strategy.js'],
  ['--program', 'python3 examples/program.py'],
];

function run(bot, threads) {
  const args = [NERTZ_BIN, 'simulate', ...bot, 'hard', '--hands', HANDS, '--threads', threads, '--json'];
  const start = performance.now();
  const { plan: _plan, ...report } = JSON.parse(execFileSync(process.execPath, args.map(String)));
  return { report, rate: (1000 * report.hands) / (performance.now() - start) };
}

console.log(`${cpus()[0].model}, Node ${process.version}, ${String(execFileSync('python3', ['-V'])).trim()}`);
for (const threads of [1, 2]) {
  const runs = Array.from({ length: RUNS }, () => BOTS.map((bot) => run(bot, threads)));
  for (const [strategy, program] of runs) deepStrictEqual(program.report, strategy.report);
  for (const [index, [, name]] of BOTS.entries()) {
    const rate = median(runs.map((pair) => pair[index].rate));
    console.log(`${name}, --threads ${threads}: ${rate.toFixed(0)} hands a second`);
  }
}
