import { setTimeout as sleep } from 'node:timers/promises';
import { autoplay, NertzClient } from '#nertz/client';
import { until } from './child.js';
import { choose } from './choose.js';

export const PACE_MS = 250;
const PEOPLE = 10;
const BOT = { kind: 'bot', level: 'medium', paceMs: PACE_MS };
const TIMERS = { countdownMs: 0, idleResetMs: 5000 };
const SHORT = { ...TIMERS, nertzPileSize: 6, maxHands: 2 };
const TABLES = [
  { people: 2, bots: 1, rules: SHORT },
  { people: 1, bots: 2, rules: SHORT },
  { people: 2, bots: 1, rules: { ...SHORT, autoCall: true } },
  // This one is rated.
  { people: 2, bots: 0, preset: 'quick', rules: TIMERS },
];

/** Tries again while the service is out of reach. */
export function withRetries(what, attempt) {
  return until(what, () =>
    attempt().catch((error) => {
      if (!['unreachable', 'unavailable', 'bad_response'].includes(error.code)) throw error;
    }),
  );
}

/** Keeps a number of matches going through `nertz/client`, and writes down all that its players send and hear. */
export class LoadGenerator {
  /** Each is `{ id, tables, sent, seen, over }`. */
  matches = [];
  people = [];
  /** Hears of every event that reaches a table. */
  listener = () => {};
  #opened = 0;
  #finishing = false;
  #playing = [];

  async start(url, size) {
    for (let number = 1; number <= PEOPLE; number++) {
      const client = new NertzClient({ url });
      this.people.push({ client, id: (await client.signUp({ name: `Player ${number}` })).id });
    }
    this.#playing = Array.from({ length: size }, async () => {
      while (!this.#finishing) await (await this.open()).ended;
    });
    await until('the first matches', () => this.live.length >= size);
    return this;
  }

  get live() {
    return this.matches.filter(({ over }) => !over);
  }

  /** Opens one more match; by default each kind of table has its turn. */
  async open(kind = this.#opened % TABLES.length) {
    const { people, bots, ...settings } = TABLES[kind];
    const first = this.#opened++;
    const seated = Array.from({ length: people }, (_, seat) => this.people[(first + 3 * seat) % PEOPLE]);
    const seats = [...seated.map(({ id }) => ({ kind: 'player', playerId: id })), ...Array(bots).fill(BOT)];
    const { id } = await withRetries('a new match', () =>
      seated[0].client.createMatch({ ...settings, seats }),
    );
    const tables = await Promise.all(
      seated.map(({ client }) => withRetries('a join', () => client.join(id))),
    );
    const match = { id, tables, sent: [], seen: [], over: false };
    match.ended = Promise.all(tables.map((table) => this.#play(match, table))).then(
      () => (match.over = true),
    );
    this.matches.push(match);
    return match;
  }

  /** Plays the matches out at full speed. */
  async finish() {
    this.#finishing = true;
    const states = () => this.live.map(({ id, tables }) => `${id} (${tables[0].view.status})`).join(', ');
    let isDone = false;
    void Promise.all(this.#playing).then(() => (isDone = true));
    await until(
      () => `the end of ${states()}`,
      () => isDone && this.live.length === 0,
    );
  }

  async #play(match, table) {
    const sent = [];
    match.sent.push(sent);
    table.on('events', (events) => {
      match.seen.push(...events.map(({ seq, type, at }) => ({ seq, type, at })));
      for (const event of events) this.listener(match, table, event);
    });
    const send = table.send.bind(table);
    table.send = async (command) => {
      const answer = send(command);
      const entry = { id: table.snapshot().pending.at(-1)?.id, type: command.type };
      entry.ack = await answer;
      if (entry.id !== undefined) sent.push(entry);
      if (!this.#finishing) await sleep(PACE_MS);
      return entry.ack;
    };
    await autoplay(table, choose, { paceMs: 5 });
    table.close();
  }
}
