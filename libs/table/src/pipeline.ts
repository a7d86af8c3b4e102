import {
  isCommandEvent,
  type MatchEvent,
  type Notice,
  Referee,
  type Refusal,
  refuse,
  type Ruling,
  type Sender,
  type SentCommand,
  type State,
} from '@nertz/domain';
import type { Append, CommandAck } from '@nertz/protocol';
import { appendOf } from './append.js';
import type { Committer, Writer } from './committer.js';
import { MatchClock } from './match-clock.js';
import type { Clock } from './ports.js';

export const UNAVAILABLE: Refusal = refuse(
  'unavailable',
  'The table is reloading, and this may or may not have taken effect. Join, and send it again.',
);

/** The log, and not the match, may be to blame. */
export class CommitFailed extends Error {}

/** Called once, after the commit. `logged` says whether a command's own event was written. */
export type Ticket = (ack: CommandAck, logged: boolean) => void;

interface Batch {
  readonly events: MatchEvent[];
  readonly answers: { readonly ticket: Ticket; readonly ack: CommandAck; readonly logged: boolean }[];
  state: State;
}

export interface PipelineListener {
  committed(events: readonly MatchEvent[]): void;
  /** Called after `committed` and after the answers that go with it. */
  answered(events: readonly MatchEvent[]): void;
  /** The state in memory can no longer be trusted. */
  failed(error: unknown): void;
}

/** Carries one match's inputs from their stamp to their commit. No answer leaves before what it rests on is written. */
export class Pipeline implements Writer {
  readonly referee: Referee<Ticket>;
  readonly clock: MatchClock;
  private decided: Batch | null = null;
  private inFlight: Batch | null = null;
  private readonly unanswered = new Set<Ticket>();
  private closed = false;

  /** @param committed The state that the log holds: the only one that may be shown. */
  constructor(
    public committed: State,
    private readonly epoch: number,
    clock: Clock,
    private readonly committer: Committer,
    private readonly listener: PipelineListener,
  ) {
    this.referee = new Referee(committed);
    this.clock = new MatchClock(clock, committed.at, () => this.run(this.clock.now()));
  }

  get isClosed(): boolean {
    return this.closed;
  }

  get isIdle(): boolean {
    return this.referee.queued === 0 && this.decided === null && this.inFlight === null;
  }

  command(sender: Sender, sent: SentCommand, ticket: Ticket): void {
    const now = this.clock.now();
    this.unanswered.add(ticket);
    this.referee.submitCommand(sender, sent, now, ticket);
    this.run(now);
  }

  notice(notice: Notice, ticket?: Ticket): void {
    if (this.closed) return ticket?.(UNAVAILABLE, false);
    const now = this.clock.now();
    if (ticket !== undefined) this.unanswered.add(ticket);
    this.referee.submitNotice(notice, now, ticket);
    this.run(now);
  }

  retime(): void {
    this.clock.ringBy(this.referee.dueAt);
  }

  takeAppend(): Append | null {
    const batch = this.decided;
    if (batch === null) return null;
    this.inFlight = batch;
    this.decided = null;
    try {
      return appendOf(batch.state, this.epoch, batch.events);
    } catch (error) {
      this.listener.failed(error);
      return null;
    }
  }

  finishAppend(written: boolean): void {
    const batch = this.inFlight;
    if (batch === null) return;
    if (!written) return this.listener.failed(new CommitFailed('A commit was refused or lost'));
    this.inFlight = null;
    this.committed = batch.state;
    try {
      this.listener.committed(batch.events);
      for (const { ticket, ack, logged } of batch.answers) this.answer(ticket, ack, logged);
      this.listener.answered(batch.events);
    } catch (error) {
      this.listener.failed(error);
    }
  }

  /** Drops whatever is not committed, and tells everyone who waits. */
  close(): void {
    this.closed = true;
    this.decided = this.inFlight = null;
    this.clock.stop();
    for (const ticket of this.unanswered) this.answer(ticket, UNAVAILABLE, false);
  }

  private run(now: number): void {
    try {
      while (!this.closed) {
        const ruling = this.referee.next(now);
        if (ruling === null) return this.retime();
        this.accept(ruling);
      }
    } catch (error) {
      this.listener.failed(error);
    }
  }

  private accept({ events, refusal, state, ticket }: Ruling<Ticket>): void {
    if (events.length > 0) {
      if (this.decided === null) this.committer.request(this);
      this.decided ??= { events: [], answers: [], state };
      this.decided.events.push(...events);
      this.decided.state = state;
    }
    if (ticket === undefined) return;
    const own = events.find(isCommandEvent);
    const ack = refusal ?? { ok: true, seq: own?.seq ?? state.view.seq };
    const batch = this.decided ?? this.inFlight;
    if (batch === null) this.answer(ticket, ack, false);
    else batch.answers.push({ ticket, ack, logged: own !== undefined });
  }

  private answer(ticket: Ticket, ack: CommandAck, logged: boolean): void {
    if (this.unanswered.delete(ticket)) ticket(ack, logged);
  }
}
