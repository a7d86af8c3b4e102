import { type Command, type LiveEvent, raceLost, type Refusal, refuse } from '@nertz/domain';
import type { CommandAck } from '@nertz/protocol';

export interface PendingCommand {
  /** The `commandId` of the events that it causes. */
  readonly id: string;
  readonly hand: number;
  readonly at: number;
  readonly command: Command;
}

interface Entry {
  readonly pending: PendingCommand;
  readonly resolve: (ack: CommandAck) => void;
  /** It is on its way over the current connection. */
  inFlight: boolean;
  everSent: boolean;
  /** The answer that its event implies. */
  logged?: CommandAck;
  /** The server's answer, kept until the view has caught up with it. */
  answer?: CommandAck;
}

const ANSWER_LOST = refuse('unavailable', 'The command changed nothing, and the answer to it was lost.');
const OUTCOME_UNKNOWN = refuse('unavailable', 'The table closed before the command was answered.');

/** Unlike `randomUUID`, `getRandomValues` exists on insecure origins. */
const randomPrefix = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join('');

/** The commands that have no answer yet, in the order that they were given. */
export class Outbox {
  private readonly entries = new Map<string, Entry>();
  private readonly prefix = randomPrefix();
  private count = 0;

  /** The commands whose effect is still to show in the view. */
  get pending(): PendingCommand[] {
    return [...this.entries.values()].filter(({ logged }) => !logged).map(({ pending }) => pending);
  }

  add(command: Command, hand: number, at: number): Promise<CommandAck> {
    const pending = { id: `${this.prefix}-${++this.count}`, hand, at, command };
    return new Promise((resolve) => {
      this.entries.set(pending.id, { pending, resolve, inFlight: false, everSent: false });
    });
  }

  /** Hands over, in order, every command that is not on its way. */
  flush(send: (pending: PendingCommand) => void): void {
    for (const entry of this.entries.values()) {
      if (entry.inFlight || entry.answer) continue;
      entry.inFlight = entry.everSent = true;
      send(entry.pending);
    }
  }

  /** The connection was lost, and with it any answers. */
  recall(): void {
    for (const entry of this.entries.values()) entry.inFlight = false;
  }

  observe(event: LiveEvent): void {
    const entry = 'commandId' in event ? this.entries.get(event.commandId) : undefined;
    if (entry === undefined) return;
    // Under `autoCall`, the call carries the id of the move before it, whose answer stands.
    entry.logged ??= event.type === 'RaceLost' ? raceLost(event.marginMs) : { ok: true, seq: event.seq };
  }

  answer(id: string, ack: CommandAck): void {
    const entry = this.entries.get(id);
    if (entry !== undefined) entry.answer = ack;
  }

  /**
   * After a join, answers from the log what need not be sent again. Commands run in order, so one that is not
   * logged though a later one is has had its turn; sent again, it could take effect out of order.
   */
  reconcile(): void {
    let overtaken = false;
    for (const entry of [...this.entries.values()].reverse()) {
      if (entry.logged) overtaken = true;
      if (overtaken && !entry.inFlight) entry.answer ??= entry.logged ?? ANSWER_LOST;
    }
  }

  /** Resolves the commands that have an answer whose events are in a view at `seq`. */
  settle(seq: number): void {
    for (const [id, { answer, resolve }] of this.entries) {
      if (answer === undefined || (answer.ok && answer.seq > seq)) continue;
      this.entries.delete(id);
      resolve(answer);
    }
  }

  /** Resolves everything, as far as its outcome is known. */
  abandon(unsent: Refusal, unanswered = OUTCOME_UNKNOWN): void {
    for (const { answer, logged, everSent, resolve } of this.entries.values()) {
      resolve(answer ?? logged ?? (everSent ? unanswered : unsent));
    }
    this.entries.clear();
  }
}
