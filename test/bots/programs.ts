import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe } from '@jest/globals';
import { findProgram } from '../find-program.js';

export const PYTHON_EXAMPLE = 'python3 examples/program.py';
const skipsPython = findProgram(['python3']) === undefined && process.env.NERTZ_TEST_ALL !== '1';
if (skipsPython) console.warn('Skipping examples/program.py: there is no python3.');
export const withPython = skipsPython ? describe.skip : describe;

export const folder = mkdtempSync(join(tmpdir(), 'nertz-program-'));
afterAll(() => rmSync(folder, { recursive: true }));
let count = 0;

/** The command of a program that runs `first`, and then `onLine` with each `line`. */
export function program(onLine: string, first = '') {
  const file = join(folder, `${count++}.cjs`);
  const lines = `require('node:readline').createInterface({ input: process.stdin })`;
  writeFileSync(file, `${first};\n${lines}.on('line', (line) => { ${onLine} });`);
  return `"${process.execPath}" "${file}"`;
}

/** Makes a program outstay its input, with a child that does too, and print both ids. */
export const LINGER = `const child = require('node:child_process').spawn('sleep', ['120']);
  console.error('pids', process.pid, child.pid)`;

export const pidsIn = (output: string) =>
  [...output.matchAll(/^pids (\d+) (\d+)$/gm)].flatMap((match) => match.slice(1));

/** A zombie has ended, though in a container nobody may ever collect it. */
export function isRunning(pid: string) {
  try {
    process.kill(Number(pid), 0);
    return process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}
