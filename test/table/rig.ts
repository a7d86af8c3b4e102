import { createMatch } from '@nertz/domain';
import { owedFor } from '@nertz/projections';
import { type Table, TableRegistry } from '@nertz/table';
import { MemoryLog } from './memory-log.js';
import { VirtualClock } from './virtual-clock.js';

export const account = (id: string) => ({ kind: 'player', account: { id, name: id, kind: 'human' } });
export const BOT = { kind: 'bot', level: 'easy' };

/** A connection that writes down, in order, all that reaches it. */
export class FakeClient {
  readonly heard = [];
  probes = 0;
  connected = true;
  private sent = 0;

  /** @param rttMs How long it takes over a probe; null never answers. */
  constructor(
    readonly id: string,
    readonly table: Table,
    private readonly clock: VirtualClock,
    public rttMs: number | null,
  ) {}

  get events() {
    return this.heard.flatMap((message) => message.events ?? []);
  }

  get acks() {
    return this.heard.filter(({ name }) => name === 'ack');
  }

  probe(_now: number, answered: () => void) {
    this.probes++;
    if (this.rttMs !== null) this.clock.after(this.rttMs, answered);
  }

  left(message) {
    this.heard.push({ name: 'left', ...message });
  }

  send(command, id = `${this.id}-${++this.sent}`) {
    const sent = { id, hand: this.table.state.view.hand, command };
    this.table.command(this, sent, (ack) => this.heard.push({ name: 'ack', ...ack }));
  }
}

/** Real tables on a virtual clock and a log in memory. */
export class Rig {
  readonly clock = new VirtualClock();
  readonly log = new MemoryLog(this.clock);
  readonly botRequests = [];
  readonly owed = [];
  readonly errors = [];
  behind = false;
  private readonly peers = new Map<string, FakeClient>();
  registry = this.newRegistry();

  newRegistry() {
    const registry = new TableRegistry({
      clock: this.clock,
      log: this.log,
      rateLimits: true,
      broadcast: (ids, name, message) =>
        ids.forEach((id) => this.peers.get(id).heard.push({ name, ...message })),
      requestBot: (place) => this.botRequests.push({ ...place, at: this.clock.elapsed() }),
      inTurn: (_asker, read) => read(),
      isBehind: () => this.behind,
      owedFor,
      onOwed: (work) => this.owed.push(...work),
      onCommit() {},
      onError: (error) => this.errors.push(error),
    });
    registry.start();
    return registry;
  }

  async create(matchId: string, places, rules = {}, hostId = 'ada') {
    const seats = places.map((place) => ({ places: [place] }));
    const plan = {
      matchId,
      hostId,
      seed: 'rig',
      seeded: true,
      seats,
      rules: { countdownMs: 0, ...rules },
    };
    await this.registry.create(createMatch(plan, this.clock.wall()), (append) => this.log.insert(append));
  }

  async join(matchId: string, playerId: string | null, { rttMs = null, bot = false, ...request } = {}) {
    const opening = this.registry.open(matchId);
    await this.clock.advance();
    const peer = new FakeClient(`peer-${this.peers.size}`, await opening, this.clock, rttMs);
    this.peers.set(peer.id, peer);
    const identity =
      playerId && (bot ? { kind: 'bot', playerId, matchId } : { kind: 'account', playerId, name: playerId });
    peer.table.join(peer, identity, { matchId, ...request }, (ack) =>
      peer.heard.push({ name: 'joined', ...ack }),
    );
    await this.clock.advance();
    return peer;
  }

  /** Ada and Bo at a table whose first hand has started, with nothing heard yet. */
  async dealt(matchId = 'match', rules = {}) {
    await this.create(matchId, [account('ada'), account('bo')], rules);
    const peers = [await this.join(matchId, 'ada'), await this.join(matchId, 'bo')];
    for (const peer of peers) peer.send({ type: 'ready' });
    await this.clock.advance();
    for (const peer of peers) peer.heard.length = 0;
    return peers;
  }

  logged(type: string, matchId = 'match') {
    return this.log.matches.get(matchId).events.filter((event) => event.type === type);
  }
}
