// What idle inboxes cost, and how soon a crowd of seekers is seated. Usage: pairing.js [--embedded]
import { setTimeout as sleep } from 'node:timers/promises';
import { NertzClient } from '#nertz/client';
import { median, quantile, rounded } from './rig/figures.js';
import { cpuUsOfChildren } from './rig/process-cpu.js';
import { machine, postmasterPid, startEmbedded, startRoles } from './rig/servers.js';

const INBOXES = 2000;
const IDLE_MS = 60_000;
/** Two more than make up full tables, so that some have to wait for bots. */
const SEEKERS = 1002;
const ARRIVE_OVER_MS = 10_000;
const TURN_EVERY_MS = 1500;

const embedded = process.argv.includes('--embedded');
const env = { NERTZ_SHEDDING: 'on' };
const { gateway, databaseUrl } = embedded ? { gateway: await startEmbedded(env) } : await startRoles(env);
const postmaster = embedded ? null : await postmasterPid(databaseUrl);

/** The share of one core, in per cent, of the gateway and of Postgres. The embedded database is in the gateway. */
async function idleShare() {
  const read = async () => [(await gateway.usage()).cpuUs, embedded ? 0 : cpuUsOfChildren(postmaster)];
  await sleep(15_000);
  const before = await read();
  await sleep(IDLE_MS);
  const [own, postgres] = (await read()).map((us, index) => rounded((us - before[index]) / IDLE_MS / 10, 1));
  return { gateway: own, ...(!embedded && { postgres }) };
}

console.log(`On ${embedded ? 'the embedded database' : 'Postgres'}. ${machine()}`);
console.log('% of a core with nobody there', await idleShare());
const players = [];
for (let number = 0; number < INBOXES; number++) {
  const client = new NertzClient({ url: gateway.url });
  await client.signUp({ name: `Player ${number}` });
  players.push({ client, inbox: client.openInbox() });
}
console.log(`% of a core with ${INBOXES} idle inboxes`, await idleShare());
console.log(await players[0].client.getServer());

/** Those who are seated play on, so that the later tables open on a busy server. */
async function play(table) {
  await table.send({ type: 'ready' });
  for (;;) {
    await sleep(TURN_EVERY_MS * (0.5 + Math.random()));
    await table.send({ type: 'turn' });
  }
}

const began = performance.now();
const seated = await Promise.all(
  players.slice(0, SEEKERS).map(async ({ client, inbox }, index) => {
    await sleep((index * ARRIVE_OVER_MS) / SEEKERS);
    const asked = performance.now();
    const table = await client.join(await inbox.seek());
    void play(table);
    const withBots = table.view.seats.some(({ players: [{ bot }] }) => bot !== null);
    return { at: performance.now() - began, waitMs: performance.now() - asked, withBots };
  }),
);
const inFours = seated.filter(({ withBots }) => !withBots);
const waits = inFours.map(({ waitMs }) => waitMs / 1000);
console.log({
  'seated in fours': inFours.length,
  'the last of them at the table, s after the first arrival': rounded(
    Math.max(...inFours.map(({ at }) => at)) / 1000,
    1,
  ),
  'wait, median s': rounded(median(waits), 1),
  'wait, p99 s': rounded(quantile(waits, 0.99), 1),
  'waits of those with bots, s': seated.flatMap(({ withBots, waitMs }) =>
    withBots ? rounded(waitMs / 1000, 1) : [],
  ),
});
process.exit();
