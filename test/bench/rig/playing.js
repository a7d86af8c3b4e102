import { setTimeout as sleep } from 'node:timers/promises';
import { suggest } from '#nertz/bots';
import { evolveView, isOver } from '#nertz/domain';
import { openTable } from './tables.js';

let commands = 0;

export const humanPause = (paceMs) => sleep(paceMs * (0.5 + Math.random()));

function nextCommand(view, seat, now) {
  if (view.status !== 'playing') return view.seats[seat].players[0].ready ? null : { type: 'ready' };
  return now < view.startsAt ? null : (suggest(view, seat) ?? { type: 'turn' });
}

/**
 * A real match between four players who follow the classic advice. They share one fold of the events, and act every
 * `paceMs` on average whether or not the server keeps up, so that a slow answer cannot hide the ones behind it.
 * With a pace of 0, each acts as soon as the last command is answered.
 */
export async function playingTable(url, rules, paceMs, tally) {
  let view, offset;
  const table = await openTable(url, rules, (client, ack) => {
    ({ view } = ack);
    offset = ack.now - performance.now();
    client.onMessage = (bytes) => {
      const [name, message] = JSON.parse(bytes.toString('utf8', 2));
      if (name === 'left') tally.dropped++;
      if (name !== 'events') return;
      offset = message.now - performance.now();
      view = message.events.reduce(evolveView, view);
      tally.hands += message.events.filter(({ type }) => type === 'HandEnded').length;
    };
  });
  for (const client of table.clients) client.socket.on('close', () => isOver(view) || tally.dropped++);

  function act(client, seat) {
    const actedAt = performance.now();
    const at = Math.floor(actedAt + offset);
    const command = nextCommand(view, seat, at);
    if (command === null) return sleep(5);
    return new Promise((resolve) =>
      client.ask(
        'command',
        { matchId: table.matchId, id: `c${++commands}`, hand: view.hand, at, ...command },
        (ack) => {
          tally.waits.push(performance.now() - actedAt);
          if (!ack.ok) tally.refusals[ack.code] = (tally.refusals[ack.code] ?? 0) + 1;
          resolve();
        },
      ),
    );
  }

  async function play(client, seat) {
    while (!isOver(view)) {
      const answered = act(client, seat);
      await (paceMs === 0 ? answered : humanPause(paceMs));
    }
    client.close();
  }

  return { play: () => Promise.all(table.clients.map(play)) };
}

export const newTally = () => ({ waits: [], refusals: {}, hands: 0, matches: 0, dropped: 0, unopened: 0 });
