import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { hastyPlayer, playOut } from '../play.js';

const PACE_MS = 30;
const HUMAN_PACE_MS = 160;
const BRISK = { countdownMs: 0, idleResetMs: 1000 };
const PEOPLE = {
  ada: { name: 'Ada' },
  zoe: { name: `Zoë "O'Neil", \\ 名` },
  robot: { name: '=Robot', kind: 'bot' },
  dee: { name: 'Dee' },
};

const joinAll = (clients, id) => Promise.all(clients.map((client) => client.join(id)));
const closeAll = (tables) => tables.forEach((table) => table.close());

/** Plays until the first view that passes the test. The players stay at the table. */
async function playUntil({ autoplay }, tables, test) {
  const playing = tables.map((table) => {
    const choose = hastyPlayer(table.playerId);
    return autoplay(table, (position) => (test(position.view) ? null : choose(position)), {
      paceMs: PACE_MS,
    });
  });
  await Promise.race([tables[0].until(test), ...playing]);
}

async function finished(library, { ada, zoe, robot }) {
  const { id, code } = await ada.createMatch({
    preset: 'quick',
    rules: BRISK,
    title: 'Tuesday league, table 2',
    tags: ['league'],
    visibility: 'public',
    seats: [{ kind: 'me' }, { kind: 'open' }, { kind: 'open' }, { kind: 'bot', level: 'hard' }],
  });
  await zoe.takeSeat(code);
  await robot.takeSeat(code);
  const tables = await joinAll([ada, zoe, robot], id);
  await playOut(library, tables, PACE_MS);
  closeAll(tables);
  return id;
}

/** A second rated match, so that ratings have an order. It is unlisted, and lost by resigning. */
async function resigned(library, { ada, zoe }, players) {
  const { id } = await ada.createMatch({
    rules: BRISK,
    seats: [{ kind: 'me' }, { kind: 'player', playerId: players.zoe.id }],
  });
  const tables = await joinAll([zoe, ada], id);
  await playUntil(library, tables, ({ seq }) => seq >= 30);
  assert.ok((await tables[1].send({ type: 'resign' })).ok);
  await ada.endMatch(id);
  closeAll(tables);
  return id;
}

/** Its host pauses it in the second of two hands. */
async function paused(library, { ada, zoe, robot }, players) {
  const place = (name) => ({ kind: 'player', playerId: players[name].id });
  const { id } = await ada.createMatch({
    rules: { ...BRISK, jokers: true, slideUnder: true, nertzPileSize: 8, turnCount: 1, maxHands: 2 },
    seed: 'frozen',
    visibility: 'public',
    seats: [
      { kind: 'me', partner: place('zoe') },
      { ...place('robot'), partner: { kind: 'bot', level: 'medium', paceMs: 200 }, nertzPileSize: 10 },
    ],
  });
  const tables = await joinAll([ada, zoe, robot], id);
  const isJoker = ({ card }) => card.startsWith('X');
  const hasJoker = ({ foundations }) => foundations.some(({ cards }) => cards.some(isJoker));
  await playUntil(library, tables, (view) => view.hand === 2 && hasJoker(view));
  await ada.pauseMatch(id);
  closeAll(tables);
  return id;
}

async function lobby({ ada }) {
  const { id } = await ada.createMatch({
    rules: { ...BRISK, nertzPileSize: 3, maxHands: 1 },
    visibility: 'public',
    seats: [{ kind: 'me' }, { kind: 'open' }, { kind: 'bot', level: 'easy', paceMs: 50 }],
  });
  return id;
}

/** Its host renames themself and it, unlists it after its end, and erases their account. */
async function erased(library, { robot }, url) {
  const host = new library.NertzClient({ url });
  await host.signUp({ name: 'Leaver' });
  const { id, code } = await host.createMatch({
    rules: { ...BRISK, nertzPileSize: 3, maxHands: 1 },
    title: 'Mine',
    visibility: 'public',
    seats: [{ kind: 'me' }, { kind: 'open' }],
  });
  await robot.takeSeat(code);
  await host.rename('Left');
  await host.editMatch(id, { title: 'Still mine', tags: ['mine'] });
  const tables = await joinAll([host, robot], id);
  await playOut(library, tables, PACE_MS);
  closeAll(tables);
  await host.editMatch(id, { visibility: 'unlisted' });
  await host.eraseAccount();
  return id;
}

/** A league night of one round, played to its end. */
async function tournament(library, { ada, zoe }) {
  const rules = { ...BRISK, nertzPileSize: 3 };
  const { id } = await ada.tournaments.create({
    title: 'Friday',
    rounds: 1,
    hands: 1,
    league: 'Winter',
    visibility: 'public',
    rules,
  });
  const inboxes = [ada, zoe].map((client) => client.openInbox());
  while (inboxes.some((inbox) => inbox.snapshot().status !== 'connected')) await sleep(PACE_MS);
  for (const client of [ada, zoe]) await client.tournaments.enter(id);
  const started = await ada.tournaments.start(id);
  const tables = await joinAll([ada, zoe], started.tables[0].matchId);
  await playOut(library, tables, PACE_MS);
  closeAll([...tables, ...inboxes]);
  while ((await ada.tournaments.get(id)).status !== 'finished') await sleep(PACE_MS);
  return id;
}

/** A ranked attempt at the daily deal. Its pace and its bots' are fixed by the rules, so it takes some minutes. */
async function daily(library, { dee }) {
  const { id, origin } = await dee.attemptDaily();
  const table = await dee.join(id);
  await playOut(library, [table], HUMAN_PACE_MS);
  table.close();
  assert.equal((await dee.getDaily({ date: origin.id })).mine.status, 'ranked');
  return { date: origin.id, matchId: id };
}

/** Drills from every hand so far, of which one has been answered. */
async function drills({ ada }) {
  while ((await ada.getDrills()).pending > 0) await sleep(10 * PACE_MS);
  const [{ id }] = (await ada.getDrills()).items;
  await ada.answerDrill(id, { move: { type: 'turn' }, ms: 1500 });
  return id;
}

/** Fills an empty server through a release's own client. Gives the players, with their tokens, and the match ids. */
export async function playMatches(library, url) {
  const [clients, players] = [{}, {}];
  for (const [key, person] of Object.entries(PEOPLE)) {
    clients[key] = new library.NertzClient({ url });
    const { id, token } = await clients[key].signUp(person);
    players[key] = { id, token };
  }
  const matches = {
    finished: await finished(library, clients),
    resigned: await resigned(library, clients, players),
    paused: await paused(library, clients, players),
    lobby: await lobby(clients),
    erased: await erased(library, clients, url),
  };
  const summaries = await Promise.all(Object.values(matches).map((id) => clients.ada.getMatch(id)));
  assert.deepEqual(
    summaries.map(({ status }) => status),
    ['finished', 'finished', 'paused', 'lobby', 'finished'],
  );
  return {
    players,
    matches,
    tournament: await tournament(library, clients),
    daily: await daily(library, clients),
    drill: await drills(clients),
  };
}
