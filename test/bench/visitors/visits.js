import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { LightClient } from '../rig/light-client.js';
import { call, several } from '../rig/tables.js';
import { ENDLESS, fastBots } from './archive.js';

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const signUp = async (url) => (await call(url, 'POST', '/v1/players', null, { name: 'Visitor' })).token;

async function botMatches({ url }) {
  const token = await signUp(url);
  await several(50, () => call(url, 'POST', '/v1/matches', token, { seats: fastBots(8), rules: ENDLESS }));
}

async function lobbies({ url }) {
  const token = await signUp(url);
  const match = { seats: [...fastBots(7), { kind: 'open' }], rules: ENDLESS };
  const opened = await several(200, () => call(url, 'POST', '/v1/matches', token, match));
  await several(200, (index) => call(url, 'POST', `/v1/matches/${opened[index].id}/start`, token));
}

/** The host sits in each with fifteen bots, and never gets ready. */
async function seatedLobbies({ url }) {
  const token = await signUp(url);
  const [bot] = fastBots(1);
  const seats = [{ kind: 'me' }, ...fastBots(7)].map((seat) => ({ ...seat, partner: bot }));
  const opened = await several(150, () => call(url, 'POST', '/v1/matches', token, { seats }));
  const clients = await times(5, () => LightClient.open(url, { token }));
  await times(150, (index) => clients[index % 5].request('join', { matchId: opened[index].id }));
}

/** Reads an answer as fast as it comes and keeps none of it. */
const download = (url, headers, count) =>
  new Promise((resolve) =>
    get(url, { headers, agent: false }, (response) =>
      response.resume().on('close', () => {
        count(`${response.statusCode}${response.complete ? '' : ' cut off'}`);
        resolve(response.statusCode === 200 ? undefined : sleep(1000));
      }),
    ).on('error', ({ code }) => resolve(count(code))),
  );

/** Half of the clients take gzip. Each asks again as soon as it has its answer. */
const downloads = (clients, pathOf) => (context) =>
  void times(clients, async (index) => {
    const headers = index % 2 === 0 ? {} : { 'accept-encoding': 'gzip' };
    for (;;) await download(context.url + pathOf(context, index), headers, context.count);
  });

const joins = (sockets) => (context) =>
  void times(sockets, async () => {
    const { url, archive, count } = context;
    for (;;) {
      const client = await LightClient.open(url);
      const ack = await new Promise((resolve) =>
        client.ask('join', { matchId: archive.long, afterSeq: 0 }, resolve),
      );
      count(ack.ok ? `joined with ${ack.events.length} events` : ack.code);
      client.close();
      await sleep(1000);
    }
  });

async function reports({ url, archive, count }) {
  const headers = { authorization: `Bearer ${await signUp(url)}` };
  await times(250, (index) => download(`${url}/v1/matches/${archive.short[index]}/analysis`, headers, count));
}

/** What one visitor may do without passing a limit. Each resolves once it is under way. */
export const VISITS = {
  '50 bot matches': botMatches,
  'the same from 4 accounts': (context) => times(4, () => botMatches(context)),
  '10 joins': joins(10),
  '250 joins': joins(250),
  '100 replays': downloads(
    100,
    ({ archive }, index) => `/v1/matches/${archive.long}/replay?format=${index % 4 < 2 ? 'json' : 'ndjson'}`,
  ),
  '32 exports': downloads(32, () => '/v1/replays'),
  '250 reports': reports,
  '200 lobbies, started': lobbies,
  '150 lobbies, sat in': seatedLobbies,
};

const TOGETHER = Object.keys(VISITS).filter((name) => !['50 bot matches', '10 joins'].includes(name));
VISITS['all at once'] = (context) => Promise.all(TOGETHER.map((name) => VISITS[name](context)));
