import {
  type Command,
  type CommandEvent,
  commandOf,
  isCommandEvent,
  isSameCommand,
  type MatchEvent,
  raceLost,
  refuse,
  type SentCommand,
} from '@nertz/domain';
import type { CommandAck } from '@nertz/protocol';

export type Reply = (ack: CommandAck) => void;

interface Entry {
  readonly hand: number;
  readonly command: Command;
  /** The answer or, until there is one, everyone who waits for it. */
  answer: CommandAck | Reply[];
}

/** A command that left no event. */
interface Passed extends Entry {
  readonly peerId: string;
}

const PASSED_KEPT = 256;

const keyOf = (playerId: string, commandId: string): string => `${playerId} ${commandId}`;

const answerTo = (event: CommandEvent): CommandAck =>
  event.type === 'RaceLost' ? raceLost(event.marginMs) : { ok: true, seq: event.seq };

const isSame = (entry: Entry, { hand, command }: SentCommand): boolean =>
  entry.hand === hand && isSameCommand(entry.command, command);

/** Remembers each command that is queued or logged, so that one sent again changes nothing. */
export class Ledger {
  private readonly entries = new Map<string, Entry>();
  private readonly passed = new Map<string, Passed>();
  /** The id of each player's latest command. */
  private readonly latest = new Map<string, string>();

  constructor(log: readonly MatchEvent[]) {
    let hand = 0;
    for (const event of log) {
      if (event.type === 'HandDealt') hand = event.hand;
      if (!isCommandEvent(event)) continue;
      const key = keyOf(event.playerId, event.commandId);
      if (this.entries.has(key)) continue;
      this.entries.set(key, { hand, command: commandOf(event), answer: answerTo(event) });
    }
  }

  /** If the id is known, sees to the reply and returns true. */
  replay(playerId: string, peerId: string, sent: SentCommand, reply: Reply): boolean {
    const entry = this.entries.get(keyOf(playerId, sent.id)) ?? this.overtaken(playerId, peerId, sent);
    if (entry === undefined) return false;
    if (!isSame(entry, sent)) {
      reply(refuse('id_reused', 'This id belongs to a different command.', { field: 'id' }));
    } else if (Array.isArray(entry.answer)) entry.answer.push(reply);
    else reply(entry.answer);
    return true;
  }

  /** Enters a new command, and returns what answers it. Only a command that was logged is kept for good. */
  open(
    playerId: string,
    peerId: string,
    { id, hand, command }: SentCommand,
    reply: Reply,
  ): (ack: CommandAck, logged: boolean) => void {
    const key = keyOf(playerId, id);
    const waiting = [reply];
    const entry: Entry = { hand, command, answer: waiting };
    this.entries.set(key, entry);
    this.latest.set(playerId, id);
    return (ack, logged) => {
      entry.answer = ack;
      if (!logged) this.pass(key, { ...entry, peerId });
      for (const each of waiting) each(ack);
    };
  }

  private pass(key: string, passed: Passed): void {
    this.entries.delete(key);
    this.passed.set(key, passed);
    const [oldest] = this.passed.keys();
    if (oldest !== undefined && this.passed.size > PASSED_KEPT) this.passed.delete(oldest);
  }

  /** A refusal that was lost with its connection stands: judged again, the command could run after a later one. */
  private overtaken(playerId: string, peerId: string, sent: SentCommand): Entry | undefined {
    const passed = this.passed.get(keyOf(playerId, sent.id));
    if (passed === undefined || passed.peerId === peerId || !isSame(passed, sent)) return undefined;
    return this.latest.get(playerId) === sent.id ? undefined : passed;
  }
}
