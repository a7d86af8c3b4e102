// Real races between a near and a far player, through relays that delay their traffic.
// Usage: npm run bench:races -- [--races 100] [--tables 4]
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { NertzClient } from '#nertz/client';
import { dealHand, resolveRules } from '#nertz/domain';
import { startRelay } from '../client/relay.js';
import { startServer } from './races-server.js';
import { openTable, several } from './rig/tables.js';

const ROUND_TRIP_MS = { near: 20, far: 200 };
const REACTION_MS = 200;
const LEAD_MS = 30;
/** With this many other tables loaded, the gateway's tick is at its longest. */
const OTHER_TABLES = 150;
const TARGET_SHARE = 0.97;
// The countdown is all the time that the server gets to measure the links.
const RULES = { sameDeal: true, countdownMs: 1000, standIn: 'none' };

/** A seed that deals the Ace and the Two of hearts face up. With `sameDeal`, both players hold them. */
function findSeed() {
  for (let attempt = 0; ; attempt++) {
    const seed = `race-${attempt}`;
    const [{ work }] = dealHand(seed, 1, resolveRules('standard', RULES), [{ nertzPileSize: null }]);
    if (['AH', '2H'].every((card) => work.flat().includes(card))) return seed;
  }
}

/** Plays the Two a set time after seeing the Ace land. */
async function react(table, afterMs) {
  await table.until(({ foundations }) => foundations.length > 0);
  const sawAt = performance.now();
  await sleep(afterMs);
  const reactionMs = performance.now() - sawAt;
  return { reactionMs, ack: await table.send({ type: 'play', card: '2H' }) };
}

/** One race, in a match of its own, so that each starts from fresh estimates of the links. */
async function race({ near, far }, { first, rules }, seed) {
  const seats = [{ kind: 'me' }, { kind: 'open' }];
  const { id } = await near.createMatch({ seats, seed, rules: { ...RULES, ...rules } });
  await far.takeSeat(id);
  const options = { reconnect: false, signal: AbortSignal.timeout(30_000) };
  const tables = await Promise.all([near.join(id, options), far.join(id, options)]);
  await Promise.all(tables.map((table) => table.send({ type: 'ready' })));
  const { startsAt } = await tables[0].until(({ status }) => status === 'playing');
  await sleep(startsAt - tables[0].now() + 50);

  const [sooner, later] = first === 'near' ? tables : tables.toReversed();
  const [early, late] = await Promise.all([
    react(sooner, REACTION_MS),
    react(later, REACTION_MS + LEAD_MS),
    tables[0].send({ type: 'play', card: 'AH' }),
  ]);
  await near.endMatch(id);
  for (const table of tables) table.close();

  const [winner, loser] = early.ack.ok ? [early, late] : [late, early];
  if (!winner.ack.ok || loser.ack.code !== 'race_lost') {
    throw new Error(`That was no race: ${JSON.stringify([early, late])}`);
  }
  return { firstWon: early.ack.ok, leadMs: late.reactionMs - early.reactionMs, marginMs: loser.ack.marginMs };
}

async function measure(pairs, scenario, count, seed) {
  const results = [];
  let started = 0;
  await Promise.all(
    pairs.map(async (pair) => {
      while (started++ < count) results.push(await race(pair, scenario, seed));
    }),
  );
  const median = (key) => Math.round(results.map((result) => result[key]).sort((a, b) => a - b)[count >> 1]);
  const won = results.filter(({ firstWon }) => firstWon).length;
  return {
    maxLagMs: resolveRules('standard', scenario.rules).maxLagMs,
    'acts first': scenario.first,
    races: count,
    'first won': won,
    'near won': scenario.first === 'near' ? won : count - won,
    'median lead, ms': median('leadMs'),
    'median marginMs': median('marginMs'),
  };
}

async function signUpPair(relays) {
  const pair = {};
  for (const [name, { url }] of Object.entries(relays)) {
    pair[name] = new NertzClient({ url });
    await pair[name].signUp({ name });
  }
  return pair;
}

const { values } = parseArgs({
  options: { races: { type: 'string', default: '100' }, tables: { type: 'string', default: '4' } },
});
const [races, tables] = [Number(values.races), Number(values.tables)];
if (![races, tables].every((count) => Number.isInteger(count) && count > 0)) {
  console.error('--races and --tables must be whole numbers above 0.');
  process.exit(2);
}

const server = await startServer();
const relays = {};
const rows = [];
try {
  await several(OTHER_TABLES, () => openTable(server.url, {}));
  for (const [name, roundTripMs] of Object.entries(ROUND_TRIP_MS)) {
    relays[name] = await startRelay(server.url, { roundTripMs });
  }
  const pairs = await Promise.all(Array.from({ length: tables }, () => signUpPair(relays)));
  const seed = findSeed();
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}, ${tables} tables at a time`);
  console.log(`Round trips of ${ROUND_TRIP_MS.near} and ${ROUND_TRIP_MS.far} ms; a lead of ${LEAD_MS} ms`);
  for (const rules of [{}, { maxLagMs: 0 }]) {
    for (const first of ['near', 'far']) rows.push(await measure(pairs, { first, rules }, races, seed));
  }
} finally {
  await Promise.all(Object.values(relays).map((relay) => relay.close()));
  await server.stop();
}

console.table(rows);
const missed = rows.filter((row) => row[row.maxLagMs > 0 ? 'first won' : 'near won'] < TARGET_SHARE * races);
console.log(
  missed.length === 0 ? 'Every target was met.' : `Under ${TARGET_SHARE * 100}% in ${missed.length} rows.`,
);
process.exitCode = missed.length === 0 ? 0 : 1;
