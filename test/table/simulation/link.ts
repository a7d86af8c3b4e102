import type { LiveEvent, SentCommand } from '@nertz/domain';
import type { CommandAck, JoinRequest } from '@nertz/protocol';
import { type Identity, type Client, Table, UNAVAILABLE } from '@nertz/table';
import type { Gateway } from './gateway.js';
import type { Player } from './player.js';
import type { World } from './world.js';

/** A connection from a player to a gateway: in order each way, until it is cut and loses what is on it. */
export class Link implements Client {
  readonly id: string;
  private table?: Table;
  private isCut = false;
  private serverKnows = false;
  private readonly arrivals = { up: 0, down: 0 };

  constructor(
    private readonly world: World,
    private readonly player: Player,
    private readonly gateway: Gateway,
  ) {
    this.id = world.nextName('link');
    gateway.links.set(this.id, this);
    if (gateway.dead) this.cut();
  }

  get connected() {
    return !this.serverKnows;
  }

  join(identity: Identity, request: JoinRequest) {
    const answer = (ack) => this.down(() => this.player.joined(ack));
    const opened = (table) => {
      if (!(table instanceof Table)) return this.down(() => this.player.connect(table.url));
      if (this.serverKnows) return;
      table.join(this, identity, request, (ack) => {
        this.table = table;
        answer(ack);
      });
    };
    this.up(() => this.gateway.registry.open(request.matchId).then(opened, () => answer(UNAVAILABLE)));
  }

  command(sent: SentCommand, answered: (ack: CommandAck) => void) {
    this.up(() => this.table.command(this, sent, (ack) => this.down(() => answered(ack))));
  }

  events(events: readonly LiveEvent[]) {
    this.down(() => this.player.receive(events));
  }

  probe(_now: number, answered: () => void) {
    this.down(() => this.up(answered));
  }

  left() {
    this.down(() => this.player.lost());
  }

  /** The server may be the last to know. */
  cut() {
    if (this.isCut) return;
    this.isCut = true;
    const { clock, dice } = this.world;
    clock.after(0, () => this.player.link === this && this.player.lost());
    this.gateway.after(dice.percent(50) ? 0 : dice.below(8000), () => {
      this.serverKnows = true;
      this.gateway.links.delete(this.id);
      this.table?.leave(this, 'dropped');
    });
  }

  /** What was sent before a cut may still arrive, until the server learns of it. */
  private up(task: () => void) {
    if (!this.isCut) this.travel('up', () => this.gateway.run(() => this.serverKnows || task()));
  }

  private down(task: () => void) {
    if (!this.isCut) this.travel('down', () => this.isCut || task());
  }

  private travel(way: 'up' | 'down', arrive: () => void) {
    const { clock, dice } = this.world;
    const now = clock.elapsed();
    this.arrivals[way] = Math.max(this.arrivals[way], now + this.player.latencyMs + dice.below(10));
    clock.after(this.arrivals[way] - now, arrive);
  }
}
