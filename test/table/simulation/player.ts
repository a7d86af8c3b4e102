import { evolveView, isOver, legalMoves, type LiveEvent, placeOf, type View } from '@nertz/domain';
import type { CommandAck, JoinAck } from '@nertz/protocol';
import type { Identity } from '@nertz/table';
import { Outbox, type PendingCommand } from '../../../libs/client/src/outbox.js';
import { greedy } from '../../client/greedy.js';
import { Link } from './link.js';
import type { World } from './world.js';

const MOST_IN_FLIGHT = 4;

/** A client with the real outbox. A person comes back after every loss; a worker's bot never does. */
export class Player {
  readonly sent: { id: string; type: string; ack?: CommandAck }[] = [];
  /** Every event that it was shown. */
  readonly seen: LiveEvent[] = [];
  readonly latencyMs: number;
  link: Link | null = null;
  done = false;
  private readonly outbox = new Outbox();
  private readonly acknowledged: PendingCommand[] = [];
  private view?: View;
  private isJoined = false;

  constructor(
    private readonly world: World,
    readonly matchId: string,
    private readonly identity: Identity,
  ) {
    this.latencyMs = world.dice.below(60);
    this.connect();
    this.act();
  }

  /** Without a name, any gateway will do. Going to the owner that it names stands for the pipe. */
  connect(name?: string) {
    const before = this.link;
    this.link = new Link(this.world, this, this.world.gateway(name));
    before?.cut();
    this.link.join(this.identity, { matchId: this.matchId, afterSeq: this.view?.seq });
  }

  joined(ack: JoinAck) {
    if (!ack.ok) return this.lost();
    this.observe(ack.events ?? []);
    this.view = ack.view;
    this.isJoined = true;
    this.outbox.reconcile();
    this.flush();
  }

  receive(events: readonly LiveEvent[]) {
    if (events[0].seq !== this.view.seq + 1)
      this.world.wrongs.push(`A client missed seq ${this.view.seq + 1}`);
    this.observe(events);
    this.view = events.reduce(evolveView, this.view);
  }

  lost() {
    const { link, world } = this;
    this.link = null;
    this.isJoined = false;
    link?.cut();
    this.outbox.recall();
    if (this.identity.kind === 'bot') this.done = true;
    if (!this.done) world.clock.after(world.dice.below(world.dice.pick([30, 1000])), () => this.connect());
  }

  private observe(events: readonly LiveEvent[]) {
    this.seen.push(...events);
    for (const event of events) this.outbox.observe(event);
  }

  private act() {
    const { clock, dice } = this.world;
    this.outbox.settle(this.view?.seq ?? 0);
    this.done ||= this.view !== undefined && isOver(this.view);
    if (this.done) return;
    clock.after(dice.below(dice.pick([40, 800])), () => this.act());
    const command =
      this.view !== undefined && this.outbox.pending.length < MOST_IN_FLIGHT && this.choose(this.view);
    if (!command) return;
    const answer = this.outbox.add(command, this.view.hand, clock.wall() - this.latencyMs);
    const entry = { id: this.outbox.pending.at(-1).id, type: command.type, ack: undefined };
    this.sent.push(entry);
    void answer.then((ack) => (entry.ack = ack));
    this.flush();
  }

  /** It pays no heed to the countdown or to its own commands in flight, so some are refused. */
  private choose(view: View) {
    const { seat, player } = placeOf(view, this.identity.playerId);
    if (view.status === 'playing') return greedy({ view, seat, moves: legalMoves(view, seat) });
    return view.status !== 'paused' && !player.ready && ({ type: 'ready' } as const);
  }

  private flush() {
    if (!this.isJoined) return;
    const { link, world } = this;
    this.outbox.flush((pending) => {
      link.command(pending, (ack) => {
        if (ack.code === 'unavailable' || ack.code === 'not_joined') return this.lost();
        this.outbox.answer(pending.id, ack);
        if (ack.ok && this.seen.at(-1)?.commandId === pending.id) this.acknowledged.push(pending);
      });
      if (this.acknowledged.length > 0 && world.happens('repeated command', 5)) {
        link.command(world.dice.pick(this.acknowledged), () => {});
      }
      if (world.happens('cut link', 3)) world.clock.after(world.dice.below(200), () => link.cut());
    });
  }
}
