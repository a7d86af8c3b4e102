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

const keyOf = (playerId: string, commandId: string): string => `${playerId} ${commandId}`;

const answerTo = (event: CommandEvent): CommandAck =>
  event.type === 'RaceLost' ? raceLost(event.marginMs) : { ok: true, seq: event.seq };

/** Remembers each command that is queued or logged, so that one sent again changes nothing. */
export class Ledger {
  private readonly entries = new Map<string, Entry>();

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
  replay(playerId: string, { id, hand, command }: SentCommand, reply: Reply): boolean {
    const entry = this.entries.get(keyOf(playerId, id));
    if (entry === undefined) return false;
    if (entry.hand !== hand || !isSameCommand(entry.command, command)) {
      reply(refuse('id_reused', 'This id belongs to a different command.', { field: 'id' }));
    } else if (Array.isArray(entry.answer)) entry.answer.push(reply);
    else reply(entry.answer);
    return true;
  }

  /** Enters a new command, and returns what answers it. Only a command that was logged is kept after that. */
  open(
    playerId: string,
    { id, hand, command }: SentCommand,
    reply: Reply,
  ): (ack: CommandAck, logged: boolean) => void {
    const key = keyOf(playerId, id);
    const waiting = [reply];
    const entry: Entry = { hand, command, answer: waiting };
    this.entries.set(key, entry);
    return (ack, logged) => {
      entry.answer = ack;
      if (!logged) this.entries.delete(key);
      for (const each of waiting) each(ack);
    };
  }
}
