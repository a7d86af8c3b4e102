import type { Command } from '../commands.js';
import { nextDeadline } from '../decide/deadlines.js';
import { decide, type Decision } from '../decide/decide.js';
import type { Input, Notice } from '../inputs.js';
import { placeOf } from '../places.js';
import type { State } from '../state.js';
import type { Link } from './link.js';
import { Sequencer, stampOf } from './sequencer.js';

/** One connection that plays a place. */
export interface Sender {
  readonly playerId: string;
  readonly standIn: boolean;
  readonly link: Link;
}

export interface SentCommand {
  readonly id: string;
  readonly hand: number;
  /** When the sender says that they acted. */
  readonly at?: number;
  readonly command: Command;
}

export interface Ruling<Ticket> extends Decision {
  /** What the input was submitted with; undefined for a timer. */
  readonly ticket: Ticket | undefined;
}

/**
 * Runs a match fairly: every input is stamped, and runs in stamp order one shared delay after its stamp.
 * It has no clock of its own, so the server and the simulator drive the same code.
 */
export class Referee<Ticket> {
  private readonly sequencer: Sequencer<{ readonly input: Input; readonly ticket: Ticket | undefined }>;
  private readonly senders = new Set<Sender>();

  constructor(public state: State) {
    this.sequencer = new Sequencer(state.actedAt);
  }

  /** The inputs that are waiting for their turn. */
  get queued(): number {
    return this.sequencer.size;
  }

  /** The largest allowance among the players who are present. */
  get delayMs(): number {
    const { view } = this.state;
    let delayMs = 0;
    for (const { playerId, standIn, link } of this.senders) {
      const allowanceMs = link.allowance(view.rules.maxLagMs);
      if (allowanceMs > delayMs && (standIn || placeOf(view, playerId)?.player.present))
        delayMs = allowanceMs;
    }
    return delayMs;
  }

  /** When `next` will have something to run, as the links stand; Infinity if nothing is waiting. */
  get dueAt(): number {
    return Math.min(this.sequencer.nextStamp, this.deadline) + this.delayMs;
  }

  private get deadline(): number {
    return Math.max(nextDeadline(this.state), this.sequencer.lastRun);
  }

  /** Counts a link in the table's delay, until it is detached. */
  attach(sender: Sender): void {
    this.senders.add(sender);
  }

  detach(sender: Sender): void {
    this.senders.delete(sender);
  }

  submitCommand({ playerId, standIn, link }: Sender, sent: SentCommand, now: number, ticket?: Ticket): void {
    const input: Input = {
      type: 'command',
      playerId,
      standIn,
      commandId: sent.id,
      hand: sent.hand,
      command: sent.command,
      receivedAt: now,
      claimedAt: sent.at ?? null,
      rttMs: link.rttMs,
      allowanceMs: link.allowance(this.state.view.rules.maxLagMs),
    };
    this.sequencer.add({ input, ticket }, stampOf(input, now), playerId);
  }

  submitNotice(input: Notice, now: number, ticket?: Ticket): void {
    this.sequencer.add({ input, ticket }, now, 'playerId' in input ? input.playerId : undefined);
  }

  /** Runs the next input or timer that is due by `now`; null when there is none. */
  next(now: number): Ruling<Ticket> | null {
    const { deadline, sequencer } = this;
    if (Math.min(sequencer.nextStamp, deadline) + this.delayMs > now) return null;
    // A reload restarts the timers, so those that ran out while no server had the match must not run first.
    const inputFirst = sequencer.nextStamp < deadline || sequencer.nextItem?.input.type === 'reload';
    const queued = inputFirst ? sequencer.take() : undefined;
    if (queued === undefined) sequencer.lastRun = deadline;
    const input = queued?.item.input ?? { type: 'deadline' };
    const { events, refusal, state } = decide(this.state, input, { at: now, actedAt: sequencer.lastRun });
    if (queued === undefined && events.length === 0) throw new Error('A deadline passed without effect');
    this.state = state;
    return { events, refusal, state, ticket: queued?.item.ticket };
  }
}
