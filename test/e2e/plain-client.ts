import { randomUUID } from 'node:crypto';
import { afterEach } from '@jest/globals';
import { dealHand, type DealtLayout, evolveView, resolveRules, type View } from '@nertz/domain';
import { io } from 'socket.io-client';
import { eventually, type TestServer } from './server.js';

const open = new Set<PlainClient>();
afterEach(() => open.forEach((client) => client.close()));

/** Nothing but socket.io-client, as a stranger would use it. It keeps all that it hears. */
export class PlainClient {
  readonly socket;
  readonly heard: { name: string; message }[] = [];
  readonly events = [];
  view!: View;
  matchId = '';

  constructor(url: string, token?: string, query = {}) {
    this.socket = io(url, {
      query,
      transports: ['websocket'],
      auth: { token },
      forceNew: true,
      reconnection: false,
    });
    this.socket.onAny((name, message) => this.heard.push({ name, message }));
    this.socket.on('probe', (_probe, answer) => answer());
    this.socket.on('events', ({ events }) => {
      this.events.push(...events);
      this.view = events.reduce(evolveView, this.view);
    });
    open.add(this);
  }

  /** Resolves with the acknowledgement. `settle` sees it before any later message. */
  ask(name: string, message: unknown, settle = (_ack) => {}) {
    return new Promise((resolve) =>
      this.socket.emit(name, message, (ack) => {
        this.heard.push({ name: `${name} ack`, message: ack });
        settle(ack);
        resolve(ack);
      }),
    );
  }

  join(matchId: string, options = {}) {
    this.matchId = matchId;
    return this.ask('join', { matchId, ...options }, (ack) => {
      this.view = ack.view ?? this.view;
      this.events.push(...(ack.events ?? []));
    });
  }

  send(command: object) {
    return this.ask('command', {
      matchId: this.matchId,
      id: randomUUID(),
      hand: this.view?.hand ?? 0,
      ...command,
    });
  }

  /** The first event like this one, whether it has come already or is still to come. */
  sees(type: string, fields = {}) {
    const matches = (event) =>
      event.type === type && Object.entries(fields).every(([key, value]) => event[key] === value);
    return eventually(() => this.events.find(matches) ?? Promise.reject(new Error(`No ${type} came`)));
  }

  hears(name: string, test = (_message) => true) {
    const find = () => this.heard.find((each) => each.name === name && test(each.message))?.message;
    return eventually(() => find() ?? Promise.reject(new Error(`No ${name} came`)));
  }

  close() {
    this.socket.disconnect();
    open.delete(this);
  }
}

export async function joined(
  server: { url: string },
  player: { token: string } | null,
  matchId: string,
  options = {},
) {
  const client = new PlainClient(server.url, player?.token);
  const ack = await client.join(matchId, options);
  if (!ack.ok) throw new Error(ack.message);
  return client;
}

/** A seed whose first deal suits a test. */
export function seedWhere(rules: object, suits: (layout: DealtLayout) => boolean): string {
  for (let number = 0; ; number++) {
    const [layout] = dealHand(`test-seed-${number}`, 1, resolveRules('standard', rules), [
      { nertzPileSize: null },
    ]);
    if (suits(layout)) return `test-seed-${number}`;
  }
}

/** Humans at a table whose first hand has started. The deal is fixed, because a few are stuck from the start. */
export async function dealt(server: TestServer, count: number, { rules = {}, ...match } = {}) {
  const players = await Promise.all(
    Array.from({ length: count }, (_, seat) => server.signUp(`Player ${seat}`)),
  );
  const { id } = await server.createMatch(players[0], {
    seats: players.map(({ id: playerId }) => ({ kind: 'player', playerId })),
    rules: { countdownMs: 0, ...rules },
    seed: 'an ordinary deal',
    ...match,
  });
  const clients = await Promise.all(players.map((player) => joined(server, player, id)));
  await Promise.all(clients.map((client) => client.send({ type: 'ready' })));
  await Promise.all(clients.map((client) => client.sees('HandDealt')));
  return { id, players, clients };
}
