// How soon a hand shows in a player's totals, and how fast analytics answer from a large database.
import { parseArgs } from 'node:util';
import { playLive } from '#nertz/bots';
import { NertzClient } from '#nertz/client';
import { fill } from './analytics-data.js';
import { median, megabytes, quantile, rounded } from './rig/figures.js';
import { machine, query, startRoles } from './rig/servers.js';

const HANDS = 8;
const EXPORTED_ROWS = 50_000;
const { values } = parseArgs({
  options: {
    'player-hands': { type: 'string', default: '1000000' },
    'hands-per-match': { type: 'string', default: String(HANDS) },
    requests: { type: 'string', default: '100' },
  },
});
const [playerHands, handsPerMatch, requests] = ['player-hands', 'hands-per-match', 'requests'].map((name) =>
  Number(values[name]),
);
if (!(handsPerMatch >= 1 && handsPerMatch <= HANDS))
  throw new Error(`--hands-per-match is from 1 to ${HANDS}`);

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

const spread = (times) => ({
  'median ms': rounded(median(times), 1),
  'p95 ms': rounded(quantile(times, 0.95), 1),
  'slowest ms': rounded(Math.max(...times), 1),
});

async function signUp(url, name) {
  const client = new NertzClient({ url });
  return { client, id: (await client.signUp({ name })).id };
}

/** Plays a match against three queued bots, timing each hand from its `HandEnded` to totals that include it. */
async function play({ client, id }) {
  const before = (await client.getAnalytics()).totals.hands;
  const bot = { kind: 'bot', level: 'hard', paceMs: 0 };
  const match = await client.createMatch({
    rules: { maxHands: HANDS, targetScore: 1000, countdownMs: 0, maxLagMs: 0 },
    seats: [{ kind: 'me' }, bot, bot, bot],
  });
  const table = await client.join(match.id);
  const playing = playLive(table, { playerId: id, level: 'hard', paceMs: 0 });
  const waits = [];
  const counted = async (hand) => {
    while ((await client.getAnalytics()).totals.hands < before + hand);
  };
  table.on('events', (events) => {
    for (const { type, hand } of events) if (type === 'HandEnded') waits.push(timed(() => counted(hand)));
  });
  await playing;
  table.close();
  return { matchId: match.id, waits: await Promise.all(waits) };
}

async function measureExport(gateway, client) {
  let [lines, heap] = [0, 0];
  const ms = await timed(async () => {
    const { body } = await client.fetch('GET', `/v1/hands?format=csv&limit=${EXPORTED_ROWS}`);
    for await (const chunk of body) {
      const tenth = Math.floor(lines / (EXPORTED_ROWS / 10));
      for (const byte of chunk) if (byte === 10) lines++;
      if (Math.floor(lines / (EXPORTED_ROWS / 10)) === tenth) continue;
      heap = Math.max(heap, (await gateway.usage('collect')).heapUsed);
    }
  });
  console.log(
    `CSV of ${lines - 1} hands: ${rounded(ms / 1000, 1)} s, gateway heap at most ${megabytes(heap)} MiB`,
  );
}

const { gateway, worker, databaseUrl } = await startRoles();
console.log(machine());
const [template, regular] = [await signUp(gateway.url, 'Template'), await signUp(gateway.url, 'Regular')];
const { matchId: templateId } = await play(template);
await fill(databaseUrl, { templateId, playerId: regular.id, playerHands, handsPerMatch });
const [{ stored }] = await query(databaseUrl, 'SELECT count(*) AS stored FROM player_hands');
const { totals } = await regular.client.getAnalytics();
console.log(`${stored} player-hands stored; the player has ${totals.hands} in ${totals.matches} matches`);

const QUERIES = {
  totals: {},
  'last 30 days': { from: Date.now() - 30 * 24 * 60 * 60 * 1000 },
  'one tag': { tag: 'league' },
  'by day': { groupBy: 'day' },
  'by day in New York': { groupBy: 'day', timeZone: 'America/New_York' },
  'by week': { groupBy: 'week' },
  'by table size': { groupBy: 'seats' },
  'by match': { groupBy: 'match' },
  'by opponent': { groupBy: 'opponent' },
};
const results = {};
for (const [name, filter] of Object.entries(QUERIES)) {
  const times = [];
  for (let request = -10; request < requests; request++) {
    const ms = await timed(() => regular.client.getAnalytics(regular.id, filter));
    if (request >= 0) times.push(ms);
  }
  results[name] = spread(times);
}
results["hand's end to totals"] = spread((await play(regular)).waits);
console.table(results);
console.log(
  `The gateway's heap before the export: ${megabytes((await gateway.usage('collect')).heapUsed)} MiB`,
);
await measureExport(gateway, regular.client);
await Promise.all([worker.stop(), gateway.stop()]);
