// How soon a replaced token's socket closes, and what erasing a busy player takes. Usage: accounts.js [--embedded]
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { playOut } from '#nertz/bots';
import { NertzClient } from '#nertz/client';
import { createMatch, fold } from '#nertz/domain';
import { findEmbedded } from '#nertz/embedded';
import { owedFor } from '#nertz/projections';
import { MatchStore, openDatabase } from '#nertz/store';
import { appendOf } from '#nertz/table';
import { median, quantile, rounded } from './rig/figures.js';
import { machine, startEmbedded, startRoles } from './rig/servers.js';

const SIGN_OUTS = 20;
const MATCHES = 500;
const TURN_EVERY_MS = 20;

const embedded = process.argv.includes('--embedded');
const { gateway, databaseUrl } = embedded ? { gateway: await startEmbedded() } : await startRoles();
const database = await openDatabase(databaseUrl ?? (await findEmbedded(gateway.folder)), () => {});

async function newPlayer(name) {
  const client = new NertzClient({ url: gateway.url });
  const { id, kind } = await client.signUp({ name });
  return { client, account: { id, name, kind } };
}

async function until(sql) {
  while ((await database.query(sql)).length > 0) await sleep(100);
}

async function signOutMs() {
  const { client } = await newPlayer('Device');
  const inbox = client.openInbox({ reconnect: false });
  // At any phase of the gateway's poll.
  await sleep(500 + 1000 * Math.random());
  const began = performance.now();
  await Promise.all([client.replaceToken(), inbox.closed]);
  return performance.now() - began;
}

async function storeMatch(accounts, number) {
  const seats = accounts.map((account) => ({ places: [{ kind: 'player', account }] }));
  const plan = { matchId: randomUUID(), hostId: accounts[0].id, seed: `${number}`, seeded: false, seats };
  const { events, state } = createMatch({ ...plan, title: 'Mine', rules: { maxHands: 3 } }, 0);
  const log = [...events];
  playOut(state, {
    seed: plan.seed,
    playerAt: () => ({ level: 'hard' }),
    onRuling: (ruling) => log.push(...ruling.events),
  });
  await new MatchStore(database).create(appendOf(fold(log), 1, log, owedFor), randomUUID());
}

/** The waits for the confirmation of one player's moves, at another table, until `work` is done. */
async function waitsDuring(work) {
  const { client } = await newPlayer('Bystander');
  const bot = { kind: 'bot', level: 'easy', paceMs: 10_000 };
  const rules = { countdownMs: 0, idleResetMs: null };
  const table = await client.join((await client.createMatch({ rules, seats: [{ kind: 'me' }, bot] })).id);
  await table.send({ type: 'ready' });
  await table.until(({ status }) => status === 'playing');
  const [waits, state] = [[], { done: false }];
  void work().then(() => (state.done = true));
  while (!state.done) {
    const began = performance.now();
    await table.send({ type: 'turn' });
    waits.push(performance.now() - began);
    await sleep(TURN_EVERY_MS);
  }
  table.close();
  return { 'median ms': rounded(median(waits)), 'p99 ms': rounded(quantile(waits, 0.99)) };
}

console.log(`On ${embedded ? 'the embedded database' : 'Postgres'}. ${machine()}`);
const signOuts = await Promise.all(Array.from({ length: SIGN_OUTS }, signOutMs));
console.log(
  `Of ${SIGN_OUTS} replaced tokens, the slowest socket closed after ${rounded(Math.max(...signOuts))} ms`,
);

const [leaver, rival] = [await newPlayer('Leaver'), await newPlayer('Rival')];
for (let number = 0; number < MATCHES; number++) await storeMatch([leaver.account, rival.account], number);
await until('SELECT FROM owed_work LIMIT 1');
console.log('A move at rest', await waitsDuring(() => sleep(5000)));
const erase = async () => {
  const began = performance.now();
  await leaver.client.eraseAccount();
  await until("SELECT FROM orders WHERE kind <> 'erase_again' LIMIT 1");
  console.log(`Erasing ${MATCHES} matches took ${rounded((performance.now() - began) / 1000, 1)} s`);
};
console.log('A move meanwhile', await waitsDuring(erase));
process.exit();
