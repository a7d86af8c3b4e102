import {
  commandOf,
  isCommandEvent,
  isHouseBotId,
  isSameCommand,
  type MatchEvent,
  refuse,
  type SentCommand,
} from '@nertz/domain';
import type { CommandAck } from '@nertz/protocol';
import { LoggedCommands } from './logged-commands.js';

export type Acknowledge = (ack: CommandAck) => void;

/** Called once, after the commit. `logged` says whether the command's own event was written. */
export type PendingAck = (ack: CommandAck, logged: boolean) => void;

interface Queued {
  readonly sent: SentCommand;
  readonly waiting: Acknowledge[];
}

/** A command that left no event. */
interface Unlogged {
  readonly sent: SentCommand;
  readonly ack: CommandAck;
  readonly clientId: string;
}

const UNLOGGED_KEPT = 256;
const ID_REUSED = refuse('id_reused', 'This id belongs to a different command.', { field: 'id' });

const keyOf = (playerId: string, commandId: string): string => `${playerId} ${commandId}`;

const isSame = (earlier: SentCommand, { hand, command }: SentCommand): boolean =>
  earlier.hand === hand && isSameCommand(earlier.command, command);

/** Remembers each command that is queued or logged, so that one sent again changes nothing. */
export class Dedupe {
  private readonly queued = new Map<string, Queued>();
  private readonly logged = new Map<string, LoggedCommands>();
  private readonly unlogged = new Map<string, Unlogged>();
  /** The id of each player's latest command. */
  private readonly latest = new Map<string, string>();
  private hand = 0;

  /** Takes in the next events of the log. */
  remember(events: readonly MatchEvent[]): void {
    for (const event of events) {
      if (event.type === 'HandDealt') this.beginHand(event.hand);
      if (!isCommandEvent(event)) continue;
      const logged = this.logged.get(event.playerId) ?? new LoggedCommands();
      this.logged.set(event.playerId, logged);
      const sent = { id: event.commandId, hand: this.hand, command: commandOf(event) };
      logged.add(sent, event.type === 'RaceLost' ? { marginMs: event.marginMs } : { seq: event.seq });
    }
  }

  /** If the id is known, sees to its acknowledgement and returns true. */
  repeat(playerId: string, clientId: string, sent: SentCommand, acknowledge: Acknowledge): boolean {
    const queued = this.queued.get(keyOf(playerId, sent.id));
    if (queued !== undefined && isSame(queued.sent, sent)) return queued.waiting.push(acknowledge) > 0;
    const known =
      queued === undefined
        ? (this.logged.get(playerId)?.find(sent) ?? this.overtaken(playerId, clientId, sent))
        : 'reused';
    if (known !== undefined) acknowledge(known === 'reused' ? ID_REUSED : known);
    return known !== undefined;
  }

  /** Enters a new command, and returns what acknowledges it. By then `remember` has had its event, if there is one. */
  open(playerId: string, clientId: string, sent: SentCommand, acknowledge: Acknowledge): PendingAck {
    const key = keyOf(playerId, sent.id);
    const waiting = [acknowledge];
    this.queued.set(key, { sent, waiting });
    this.latest.set(playerId, sent.id);
    return (ack, logged) => {
      this.queued.delete(key);
      if (!logged) this.keepUnlogged(key, { sent, ack, clientId });
      for (const each of waiting) each(ack);
    };
  }

  /** House bots' commands would be most of a long match's memory. Those of a past hand could only be refused, and so go. */
  private beginHand(hand: number): void {
    this.hand = hand;
    for (const playerId of this.logged.keys()) if (isHouseBotId(playerId)) this.logged.delete(playerId);
  }

  private keepUnlogged(key: string, unlogged: Unlogged): void {
    this.unlogged.set(key, unlogged);
    const [oldest] = this.unlogged.keys();
    if (oldest !== undefined && this.unlogged.size > UNLOGGED_KEPT) this.unlogged.delete(oldest);
  }

  /** A refusal that was lost with its connection stands: judged again, the command could run after a later one. */
  private overtaken(playerId: string, clientId: string, sent: SentCommand): CommandAck | undefined {
    const unlogged = this.unlogged.get(keyOf(playerId, sent.id));
    if (unlogged === undefined || unlogged.clientId === clientId || !isSame(unlogged.sent, sent))
      return undefined;
    return this.latest.get(playerId) === sent.id ? undefined : unlogged.ack;
  }
}
