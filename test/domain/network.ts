import {
  type Command,
  Link,
  type MatchEvent,
  type Notice,
  Referee,
  type Refusal,
  type Sender,
  type State,
} from '../../libs/domain/src/index.js';

export interface Answer {
  readonly id: string;
  readonly refusal: Refusal | undefined;
  readonly receivedAt: number;
  readonly ranAt: number;
}

/** A referee, its timer and its players' connections, on a virtual clock. */
export class Network {
  now = 0;
  readonly referee: Referee<{ id: string; receivedAt: number }>;
  readonly log: MatchEvent[] = [];
  readonly answers: Answer[] = [];
  private readonly clients: Client[] = [];
  private readonly agenda: { time: number; action: () => void }[] = [];

  constructor(state: State) {
    this.referee = new Referee(state);
  }

  /** Connects a player, whose link has already answered a burst of probes. */
  connect(playerId: string, rttMs: number, jitter = () => 0) {
    const client = new Client(this, playerId, rttMs, jitter);
    for (let probe = 0; probe < 5; probe++) client.link.record(rttMs + jitter() + jitter());
    this.referee.attach(client);
    this.clients.push(client);
    return client;
  }

  at(time: number, action: () => void) {
    this.agenda.splice(this.agenda.findLastIndex((entry) => entry.time <= time) + 1, 0, { time, action });
  }

  notify(notice: Notice, time: number) {
    this.at(time, () => this.referee.submitNotice(notice, this.now));
  }

  runUntil(end: number) {
    for (;;) {
      const dueAt = Math.max(this.now, this.referee.dueAt);
      const entryAt = this.agenda[0]?.time ?? Infinity;
      if (Math.min(dueAt, entryAt) > end) return this;
      this.now = Math.min(dueAt, entryAt);
      if (entryAt < dueAt) this.agenda.shift()?.action();
      else this.rule();
    }
  }

  private rule() {
    const ruling = this.referee.next(this.now);
    if (ruling === null) throw new Error('Nothing ran at the time that the referee named');
    const { events, refusal, ticket } = ruling;
    this.log.push(...events);
    if (ticket !== undefined) this.answers.push({ ...ticket, refusal, ranAt: this.now });
    for (const client of this.clients) client.deliver(events);
  }
}

/** One ordered connection, as over TCP, and the player at its far end. */
export class Client implements Sender {
  readonly standIn = false;
  readonly link = new Link();
  /** What the client says of the moment at which it acted. */
  claim: (at: number) => number | undefined = (at) => at;
  onEvent: (event: MatchEvent) => void = () => undefined;
  private readonly lastArrival = { up: 0, down: 0 };
  /** How far the timeline that the player sees is behind the server's. */
  private behindMs: number;
  private sent = 0;
  private open = true;

  constructor(
    private readonly network: Network,
    readonly playerId: string,
    public rttMs: number,
    private readonly jitter: () => number,
  ) {
    this.behindMs = rttMs / 2;
  }

  /** Sends a command at a time on the server's clock. */
  sends(command: Command, time: number) {
    const { network } = this;
    network.at(time, () => {
      const id = `${this.playerId}:${++this.sent}`;
      const sent = { id, hand: 1, at: this.claim(time - this.behindMs), command };
      this.carry('up', () => {
        network.referee.submitCommand(this, sent, network.now, { id, receivedAt: network.now });
      });
    });
  }

  deliver(events: readonly MatchEvent[]) {
    const sentAt = this.network.now;
    this.carry('down', () => {
      this.behindMs = this.network.now - sentAt;
      for (const event of events) this.onEvent(event);
    });
  }

  probe() {
    const sentAt = this.network.now;
    this.carry('down', () => this.carry('up', () => this.link.record(this.network.now - sentAt)));
  }

  drop() {
    const { network, playerId } = this;
    this.open = false;
    network.referee.submitNotice({ type: 'depart', playerId, reason: 'dropped' }, network.now);
    network.referee.detach(this);
  }

  private carry(way: 'up' | 'down', action: () => void) {
    const { network } = this;
    this.lastArrival[way] = Math.max(this.lastArrival[way], network.now + this.rttMs / 2 + this.jitter());
    network.at(this.lastArrival[way], () => {
      if (this.open) action();
    });
  }
}
