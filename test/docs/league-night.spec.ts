import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { useServer } from '../e2e/server.js';
import { findProgram } from '../find-program.js';
import { BUNDLED_BIN } from '../nertz-bin.js';
import { codeIn } from './pages.js';

const server = useServer();
const skips =
  ['bash', 'curl', 'jq'].some((name) => findProgram([name]) === undefined) &&
  process.env.NERTZ_TEST_ALL !== '1';
if (skips) console.warn('Skipping the guide to a league night: it needs bash, curl and jq.');

(skips ? it.skip : it)('runs a league night with the guide’s own commands', async () => {
  const cwd = await mkdtemp(join(tmpdir(), 'nertz-night-'));
  const npx = `npx() { shift; "${process.execPath}" "${BUNDLED_BIN}" "$@"; }`;
  const script = ['set -eo pipefail', npx, ...codeIn('docs/guides/run-a-league-night.md', 'sh')].join('\n');
  const { stdout } = await promisify(execFile)('bash', ['-c', script], {
    cwd,
    env: { PATH: process.env.PATH, NERTZ_URL: server.url },
  });
  const [night, season] = await Promise.all(
    ['night.csv', 'season.csv'].map(async (name) =>
      parse(await readFile(join(cwd, name)), { bom: true, columns: true }),
    ),
  );
  await rm(cwd, { recursive: true });

  /* oxlint-disable jest/no-standalone-expect */
  expect(stdout.match(/^The tournament is finished$/gm)).toHaveLength(3);
  expect(new Set(night.map(({ name }) => name))).toEqual(new Set(['Ada', 'Bo', 'Cy']));
  for (const { score, round1, round2 } of night) expect(Number(score)).toBe(Number(round1) + Number(round2));
  expect(season.map(({ name, rank }) => [name, rank])).toEqual(night.map(({ name, rank }) => [name, rank]));
});
