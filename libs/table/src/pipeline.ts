import {
  isCommandEvent,
  type MatchEvent,
  nextDeadline,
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
import { appendOf, type GroupCommit, type Writer } from './group-commit.js';
import { MatchClock } from './clock.js';
import type { PendingAck } from './dedupe.js';
import type { TableDependencies } from './dependencies.js';

export const UNAVAILABLE: Refusal = refuse(
  'unavailable',
  'The table is reloading, and this may or may not have taken effect. Join, and send it again.',
);

/** After a shorter hold, the timers are not worth an event that starts them afresh. */
const NOTICEABLE_HOLD_MS = 1000;

/** The log, and not the match, may be to blame. */
export class CommitFailed extends Error {}

interface Batch {
  readonly events: MatchEvent[];
  readonly acks: { readonly pendingAck: PendingAck; readonly ack: CommandAck; readonly logged: boolean }[];
  state: State;
}

export interface PipelineListener {
  /** Whether nobody minds if this match's commits come a little late. */
  canWait(): boolean;
  committed(events: readonly MatchEvent[]): void;
  /** Called after `committed` and after the acknowledgements that go with it. */
  acknowledged(events: readonly MatchEvent[]): void;
  /** The state in memory can no longer be trusted. */
  failed(error: unknown): void;
}

/** Carries one match's inputs from their stamp to their commit. No acknowledgement leaves before what it rests on is written. */
export class Pipeline implements Writer {
  readonly referee: Referee<PendingAck>;
  readonly clock: MatchClock;
  private decided: Batch | null = null;
  private inFlight: Batch | null = null;
  private readonly pending = new Set<PendingAck>();
  private closed = false;
  /** Since when the match's timers have been held; null while they run. */
  private heldSince: number | null = null;

  /** @param committed The state that the log holds: the only one that may be shown. */
  constructor(
    public committed: State,
    private readonly epoch: number,
    private readonly dependencies: TableDependencies,
    private readonly groupCommit: GroupCommit,
    private readonly listener: PipelineListener,
  ) {
    this.referee = new Referee(committed);
    this.clock = new MatchClock(dependencies.clock, committed.at, () => this.run(this.clock.now()));
  }

  get isClosed(): boolean {
    return this.closed;
  }

  get isIdle(): boolean {
    return this.referee.queued === 0 && this.decided === null && this.inFlight === null;
  }

  command(sender: Sender, sent: SentCommand, pendingAck: PendingAck): void {
    const now = this.clock.now();
    this.pending.add(pendingAck);
    this.referee.submitCommand(sender, sent, now, pendingAck);
    this.run(now);
  }

  notice(notice: Notice, pendingAck?: PendingAck): void {
    if (this.closed) return pendingAck?.(UNAVAILABLE, false);
    const now = this.clock.now();
    if (pendingAck !== undefined) this.pending.add(pendingAck);
    // Only a reload may overtake a timer that has run out.
    if (this.heldSince !== null && nextDeadline(this.referee.state) <= now) this.restartTimers();
    this.referee.submitNotice(notice, now, pendingAck);
    this.run(now);
  }

  retime(): void {
    if (this.mayRun) this.clock.ringBy(this.referee.dueAt);
  }

  /** Keeps the match's timers from running out, for as long as nobody can play. */
  holdTimers(): void {
    this.heldSince ??= this.clock.now();
  }

  releaseTimers(): void {
    if (this.heldSince === null) return;
    const now = this.clock.now();
    if (now - this.heldSince >= NOTICEABLE_HOLD_MS || nextDeadline(this.referee.state) <= now)
      this.restartTimers();
    this.heldSince = null;
    this.retime();
  }

  takeAppend(): Append | null {
    const batch = this.decided;
    if (batch === null) return null;
    this.inFlight = batch;
    this.decided = null;
    try {
      return appendOf(batch.state, this.epoch, batch.events, this.dependencies.owedFor);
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
      for (const { pendingAck, ack, logged } of batch.acks) this.acknowledge(pendingAck, ack, logged);
      this.listener.acknowledged(batch.events);
    } catch (error) {
      this.listener.failed(error);
    }
  }

  /** Drops whatever is not committed, and tells everyone who waits. */
  close(): void {
    this.closed = true;
    this.decided = this.inFlight = null;
    this.clock.stop();
    for (const pendingAck of this.pending) this.acknowledge(pendingAck, UNAVAILABLE, false);
  }

  private get mayRun(): boolean {
    return !this.closed && (this.heldSince === null || this.referee.queued > 0);
  }

  private restartTimers(): void {
    this.referee.submitNotice({ type: 'reload' }, this.clock.now());
  }

  private run(now: number): void {
    try {
      while (this.mayRun) {
        const ruling = this.referee.next(now);
        if (ruling === null) return this.retime();
        this.accept(ruling);
      }
    } catch (error) {
      this.listener.failed(error);
    }
  }

  private accept({ events, refusal, state, ticket: pendingAck }: Ruling<PendingAck>): void {
    if (events.length > 0) {
      if (this.decided === null) this.groupCommit.request(this, this.listener.canWait());
      this.decided ??= { events: [], acks: [], state };
      this.decided.events.push(...events);
      this.decided.state = state;
    }
    if (pendingAck === undefined) return;
    const own = events.find(isCommandEvent);
    const ack = refusal ?? { ok: true, seq: own?.seq ?? state.view.seq };
    const batch = this.decided ?? this.inFlight;
    if (batch === null) this.acknowledge(pendingAck, ack, false);
    else batch.acks.push({ pendingAck, ack, logged: own !== undefined });
  }

  private acknowledge(pendingAck: PendingAck, ack: CommandAck, logged: boolean): void {
    if (this.pending.delete(pendingAck)) pendingAck(ack, logged);
  }
}
