import {
  type Command,
  Link,
  type LiveEvent,
  type Referee,
  type Sender,
  type SentCommand,
  type View,
} from '@nertz/domain';
import { Bot, type BotProfile } from '../bot.js';
import { seededRandom } from '../random.js';
import { type LinkProfile, SimulatedChannel } from './simulated-channel.js';

export interface SimulatedPlayer extends BotProfile, LinkProfile {}

/** A command as it was really made, which the server cannot know. */
export interface IssuedCommand {
  readonly playerId: string;
  readonly command: Command;
  /** The player's view at the time. */
  readonly view: View;
  /** The true time, less the time that an update usually takes to reach the player. */
  readonly actedAt: number;
}

interface Update {
  readonly view: View;
  readonly events: readonly LiveEvent[];
  /** The answer to this player's command, if that is what ran. */
  readonly ok: boolean | null;
}

const PROBE_BURST = 5;

/** A bot at the far end of a simulated connection, which keeps time and answers probes as a client does. */
export class RemoteBot implements Sender {
  readonly link = new Link();
  /** When `step` next has something to do. */
  dueAt = Infinity;
  private readonly bot: Bot;
  private readonly down: SimulatedChannel<{ readonly sentAt: number; readonly update: Update | null }>;
  private readonly up: SimulatedChannel<
    { readonly probedAt: number } | { readonly sent: SentCommand; readonly issued: IssuedCommand }
  >;
  private probeAt = Infinity;
  /** How far the client's idea of the server's time is behind: the age of the last message when it came. */
  private lagMs = 0;
  private timerFor = Infinity;
  private timerAt = Infinity;
  private awaitingAnswer = false;
  private commands = 0;
  private readonly idPrefix: string;
  private view: View;

  constructor(
    readonly playerId: string,
    readonly standIn: boolean,
    player: SimulatedPlayer,
    seed: string,
    private readonly referee: Referee<IssuedCommand>,
  ) {
    const { view, at } = referee.state;
    const random = seededRandom(`${seed}:link`);
    this.down = new SimulatedChannel(player, random);
    this.up = new SimulatedChannel(player, random);
    for (let probe = 0; probe < (this.up.instant ? 1 : PROBE_BURST); probe++) {
      this.link.record(this.down.drawMs() + this.up.drawMs());
    }
    if (!this.up.instant) this.probeAt = at + this.link.probeEveryMs;
    this.idPrefix = `${view.seq}-`;
    this.view = view;
    this.bot = new Bot(playerId, player, seed, view, at);
    this.plan(at);
  }

  /** Nothing but probes will happen here until the table changes. */
  get idle(): boolean {
    return this.timerAt === Infinity && !this.awaitingAnswer && this.view === this.referee.state.view;
  }

  /** Sends the bot the outcome of one input. */
  tell(view: View, events: readonly LiveEvent[], ok: boolean | null, now: number): void {
    if (this.down.instant) this.hear(view, events, ok, now);
    else this.down.send({ sentAt: now, update: { view, events, ok } }, now);
    this.plan(now);
  }

  step(now: number): void {
    if (this.down.dueAt <= now) this.receiveAtClient(now);
    else if (this.up.dueAt <= now) this.receiveAtServer(now);
    else if (this.timerAt <= now) this.act(now);
    else {
      this.down.send({ sentAt: now, update: null }, now);
      this.probeAt = now + this.link.probeEveryMs;
    }
    this.plan(now);
  }

  private hear(view: View, events: readonly LiveEvent[], ok: boolean | null, clientNow: number): void {
    this.view = view;
    this.bot.see(view, events, clientNow);
    if (ok === null) return;
    this.awaitingAnswer = false;
    this.bot.answered(ok, clientNow);
  }

  private receiveAtClient(now: number): void {
    const packet = this.down.receive();
    if (packet === undefined) return;
    const { sentAt, update } = packet;
    this.lagMs = now - sentAt;
    if (update === null) this.up.send({ probedAt: sentAt }, now);
    else this.hear(update.view, update.events, update.ok, sentAt);
  }

  private receiveAtServer(now: number): void {
    const packet = this.up.receive();
    if (packet === undefined) return;
    if ('sent' in packet) return this.referee.submitCommand(this, packet.sent, now, packet.issued);
    this.link.record(now - packet.probedAt);
    this.probeAt = Math.max(now, Math.min(this.probeAt, packet.probedAt + this.link.probeEveryMs));
  }

  private act(now: number): void {
    const { playerId, view } = this;
    const at = now - this.lagMs;
    this.timerFor = this.timerAt = Infinity;
    const command = this.bot.act(at);
    if (command === null) return;
    this.awaitingAnswer = true;
    const sent = { id: this.idPrefix + ++this.commands, hand: view.hand, at, command };
    const issued = { playerId, command, view, actedAt: now - this.down.usualMs };
    if (this.up.instant) this.referee.submitCommand(this, sent, now, issued);
    else this.up.send({ sent, issued }, now);
  }

  private plan(now: number): void {
    if (this.bot.wakeAt !== this.timerFor) {
      this.timerFor = this.bot.wakeAt;
      this.timerAt = Math.max(now, this.timerFor + this.lagMs);
    }
    this.dueAt = Math.min(this.timerAt, this.probeAt, this.down.dueAt, this.up.dueAt);
  }
}
