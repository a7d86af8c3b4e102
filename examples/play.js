// Plays a match against three bots with nothing but fetch and socket.io-client.
// Usage: node examples/play.js [URL] [TARGET_SCORE]
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { io } from 'socket.io-client';

const [url = process.env.NERTZ_URL ?? 'http://127.0.0.1:3000', target = '25'] = process.argv.slice(2);
// The server takes 30 commands a second from a player.
const PACE_MS = 40;

async function api(path, { token, body } = {}) {
  const response = await fetch(new URL(`/v1${path}`, url), {
    method: body ? 'POST' : 'GET',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
  }).catch(() => fail(`No answer from ${url}. Start a server with "npm start".`));
  const answer = await response.json();
  return response.ok ? answer : fail(answer.detail);
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

const follows = (card, base) => 'A23456789TJQK'.includes(base[0] + card[0]);
const isRed = (card) => 'DH'.includes(card[1]);

function choose({ foundations, seats: [{ nertz, waste, work, stock, players }] }) {
  if (nertz.count === 0) return { type: 'call' };
  const tops = [nertz.top, waste.top].filter(Boolean);
  const piles = work.filter((pile) => pile.length > 0);
  const spots = foundations.map(({ cards }) => cards.at(-1).card);
  for (const card of [...tops, ...piles.map((pile) => pile.at(-1))]) {
    if (card[0] === 'A' || spots.some((top) => follows(card, top) && card[1] === top[1])) {
      return { type: 'play', card };
    }
  }
  for (const card of [...tops, ...piles.map((pile) => pile[0])]) {
    const takes = (base) => (base ? follows(base, card) && isRed(base) !== isRed(card) : tops.includes(card));
    const pile = work.findIndex((cards) => takes(cards.at(-1)));
    if (pile !== -1) return { type: 'move', card, pile };
  }
  return stock.count === 0 && !players[0].vote ? { type: 'vote', reset: true } : { type: 'turn' };
}

async function play(matchId, token) {
  const socket = io(url, { transports: ['websocket'], auth: { token } });
  socket.on('connect_error', ({ message }) => fail(message));
  socket.on('disconnect', (reason) => view?.endReason || fail(`The connection was lost: ${reason}.`));
  socket.on('left', ({ reason }) => view?.endReason || fail(`The server closed the table: ${reason}.`));
  socket.on('probe', (_probe, acknowledge) => acknowledge());
  let view;
  socket.on('events', (message) => {
    view = message.view;
    for (const { hand, reason, scores } of message.events.filter(({ type }) => type === 'HandEnded')) {
      console.log(`Hand ${hand} (${reason}): ${scores.map(({ points }) => points).join(', ')}`);
    }
  });
  const joined = await socket.emitWithAck('join', { matchId, views: true });
  view ??= joined.ok ? joined.view : fail(joined.message);

  while (view.endReason === null) {
    const command = view.status === 'playing' ? choose(view) : { type: 'ready' };
    // A refusal, such as a lost race, changes nothing: the next choice starts from the newer view.
    await socket.emitWithAck('command', { matchId, id: randomUUID(), hand: view.hand, ...command });
    await sleep(PACE_MS);
  }
  socket.close();
}

const { id, token } = await api('/players', {
  body: { name: 'Example', code: process.env.NERTZ_SIGN_UP_CODE },
});
const bots = ['easy', 'medium', 'hard'].map((level) => ({ kind: 'bot', level, paceMs: 60 }));
const rules = { targetScore: Number(target), countdownMs: 0 };
const match = await api('/matches', { token, body: { rules, seats: [{ kind: 'me' }, ...bots] } });
console.log(`Match ${match.id}, to ${target} points`);
await play(match.id, token);

const { match: result, events } = await api(`/matches/${match.id}/replay`);
for (const [seat, { players }] of result.seats.entries()) {
  const mark = result.winners.includes(seat) ? '  wins' : '';
  console.log(`${String(result.totals[seat]).padStart(5)}  ${players[0].name}${mark}`);
}
console.log(`Replay: ${events.length} events`);

// A worker builds the analytics a moment after each hand.
let { totals } = await api(`/players/${id}/analytics`);
for (let tries = 0; totals.hands < result.handsPlayed; tries++) {
  if (tries === 100) fail('The analytics were not built. Is a worker running?');
  await sleep(200);
  ({ totals } = await api(`/players/${id}/analytics`));
}
const { hands, points, cardsPlayed, racesWon, racesLost } = totals;
console.log(`Analytics: ${points} points and ${cardsPlayed} cards played in ${hands} hands`);
console.log(`Races: ${racesWon} won, ${racesLost} lost`);
