// npm run freeze [-- CHECKOUT]: freezes a built release into the next numbered folder of test/releases.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { ask } from '../ask.js';
import { Checkout } from '../checkout.js';
import { clockAt } from '../clock.js';
import { packFolder } from '../data-folder.js';
import { folderOf, RELEASES } from '../releases.js';
import { describeCommands } from '../surface/commands.js';
import { describeExports } from '../surface/exports.js';
import { bundleClient } from './bundle-client.js';
import { playMatches } from './matches.js';
import { questionsAbout, unaskedRoutes } from './questions.js';

// Older than a match may wait, so that a test which depends on today's date fails at once and not next week.
const AGE_MS = 30 * 24 * 60 * 60 * 1000;
const PLAYED_AT = Date.now() - AGE_MS;
const CLOCK = clockAt(PLAYED_AT);
const { TEST_DATABASE_URL } = process.env;

const output = (program, ...args) => execFileSync(program, args, { encoding: 'utf8', maxBuffer: Infinity });
const pretty = (value) => `${JSON.stringify(value, null, 2)}\n`;

function commitOf({ root }) {
  if (output('git', '-C', root, 'status', '--porcelain') !== '')
    throw new Error(`${root} has changes that are not committed`);
  const commit = output('git', '-C', root, 'rev-parse', 'HEAD').trim();
  const earlier = RELEASES.find((release) => release.commit === commit);
  if (earlier !== undefined) throw new Error(`${commit} is frozen already, as release ${earlier.number}`);
  return commit;
}

/** Runs the release's server for as long as `use` takes, and stops it as its host would. */
async function serving(checkout, env, use) {
  const running = checkout.run(['serve'], {
    ...CLOCK,
    ...env,
    PORT: '0',
    NERTZ_RATE_LIMITS: 'off',
    NERTZ_SHEDDING: 'off',
  });
  const listening = new Promise((resolve) =>
    running.child.stdout.on('data', (text) => resolve(/http:\S+/.exec(text)[0])),
  );
  try {
    return await use(await Promise.race([listening, running]));
  } finally {
    running.child.kill('SIGTERM');
    await running;
  }
}

async function settled(env) {
  const owed = () => output('psql', env.DATABASE_URL, '-Atc', 'SELECT count(*) FROM owed_work').trim();
  while (owed() !== '0') await sleep(200);
}

async function answersOf(url, cast) {
  const openApi = await (await fetch(`${url}/openapi.json`)).json();
  const { nextCursor } = await (await fetch(`${url}/v1/matches?limit=1`)).json();
  const questions = questionsAbout(cast, nextCursor);
  const unasked = unaskedRoutes(openApi, questions);
  if (unasked.length > 0) throw new Error(`freeze/questions.js asks nothing of ${unasked.join(', ')}`);
  const answers = [];
  for (const question of questions)
    answers.push({ ...question, ...(await ask(url, question, cast.players)) });
  return { openApi, answers };
}

/** Plain SQL, without the commands that only psql understands. */
const dumpOf = (url) =>
  output('pg_dump', '--no-owner', '--no-privileges', '--rows-per-insert=500', url).replaceAll(
    /^\\(un)?restrict .*\n/gm,
    '',
  );

async function embeddedCopy(checkout, source, folder) {
  await checkout.run(['copy', folder], source);
  // A folder that has served holds the job queues' tables too.
  await serving(checkout, { NERTZ_DATA_DIR: folder }, () => {});
  return packFolder(folder);
}

function savedReplays(answers, { matches }) {
  const textOf = (path) => answers.find((answer) => answer.path === path).text;
  return Object.fromEntries(
    Object.entries({ finished: matches.finished, unfinished: matches.paused }).flatMap(([name, id]) => [
      [`replays/${name}.json`, textOf(`/v1/matches/${id}/replay`)],
      [`replays/${name}.ndjson`, textOf(`/v1/matches/${id}/replay?format=ndjson`)],
    ]),
  );
}

/** The contents of a release's files, by name. */
async function filesOf(checkout, commit, dataFolder) {
  const library = await import(pathToFileURL(checkout.modules['nertz/client']).href);
  const postgres = { DATABASE_URL: TEST_DATABASE_URL };
  const cast = await serving(checkout, postgres, async (url) => {
    const played = await playMatches(library, url);
    await settled(postgres);
    return played;
  });
  // After a restart, so that every answer comes from what was stored.
  const { openApi, answers } = await serving(checkout, postgres, (url) => answersOf(url, cast));
  const { text: ratings } = answers.find(({ path }) => path === '/v1/players/me/ratings');
  assert.equal(JSON.parse(ratings).items.length, 2, 'Both finished matches should have been rated');
  const { version, pglite } = checkout;
  // A data folder is larger than all the rest, and only another PGlite writes it differently.
  const needsFolder = RELEASES.every((release) => release.pglite !== pglite);
  const release = { commit, version, pglite, stoppedAt: PLAYED_AT + Math.ceil(performance.now()) };
  return {
    'release.json': pretty({ ...release, ...cast }),
    'database.sql.gz': gzipSync(dumpOf(TEST_DATABASE_URL), { level: 9 }),
    ...(needsFolder && { 'data-folder.br': await embeddedCopy(checkout, postgres, dataFolder) }),
    'answers.json.gz': gzipSync(JSON.stringify(answers), { level: 9 }),
    ...savedReplays(answers, cast),
    'openapi.json': `${JSON.stringify(openApi)}\n`,
    'exports.json': `${JSON.stringify(await describeExports(checkout))}\n`,
    'commands.json': pretty(await describeCommands(checkout)),
  };
}

const scratch = mkdtempSync(join(tmpdir(), 'nertz-freeze-'));
try {
  const checkout = new Checkout(process.argv[2] ?? '.');
  const commit = commitOf(checkout);
  const draft = join(scratch, 'release');
  for (const [name, content] of Object.entries(await filesOf(checkout, commit, join(scratch, 'data')))) {
    mkdirSync(dirname(join(draft, name)), { recursive: true });
    writeFileSync(join(draft, name), content);
  }
  await bundleClient(checkout, join(draft, 'client'));
  const folder = folderOf((RELEASES.at(-1)?.number ?? 0) + 1);
  cpSync(draft, folder, { recursive: true, force: false, errorOnExist: true });
  console.log(`Froze ${commit} into ${folder}`);
} catch (error) {
  console.error(`Nothing was frozen: ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
// A table that is still open after a failure would reconnect for ever.
process.exit();
