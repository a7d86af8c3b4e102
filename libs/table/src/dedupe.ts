import {
  type Command,
  type CommandEvent,
  commandOf,
  isCommandEvent,
  isHouseBotId,
  isSameCommand,
  type MatchEvent,
  raceLost,
  refuse,
  type SentCommand,
} from '@nertz/domain';
import type { CommandAck } from '@nertz/protocol';

export type Acknowledge = (ack: CommandAck) => void;

/** Called once, after the commit. `logged` says whether the command's own event was written. */
export type PendingAck = (ack: CommandAck, logged: boolean) => void;

interface Entry {
  readonly hand: number;
  readonly command: Command;
  /** Until there is one, everyone who waits for it. */
  ack: CommandAck | Acknowledge[];
}

/** A command that left no event. */
interface Unlogged extends Entry {
  readonly clientId: string;
}

const UNLOGGED_KEPT = 256;

const keyOf = (playerId: string, commandId: string): string => `${playerId} ${commandId}`;

const ackOf = (event: CommandEvent): CommandAck =>
  event.type === 'RaceLost' ? raceLost(event.marginMs) : { ok: true, seq: event.seq };

const isSame = (entry: Entry, { hand, command }: SentCommand): boolean =>
  entry.hand === hand && isSameCommand(entry.command, command);

/** Remembers each command that is queued or logged, so that one sent again changes nothing. */
export class Dedupe {
  private readonly entries = new Map<string, Entry>();
  private readonly unlogged = new Map<string, Unlogged>();
  /** The keys of house bots' commands, by hand. */
  private readonly botKeys = new Map<number, string[]>();
  /** The id of each player's latest command. */
  private readonly latest = new Map<string, string>();

  /** @param hand The hand that was in play before these events. */
  remember(events: readonly MatchEvent[], hand: number): void {
    for (const event of events) {
      if (event.type === 'HandDealt') hand = event.hand;
      if (!isCommandEvent(event)) continue;
      const key = keyOf(event.playerId, event.commandId);
      if (this.entries.has(key)) continue;
      this.keep(event.playerId, key, { hand, command: commandOf(event), ack: ackOf(event) });
    }
  }

  /** If the id is known, sees to its acknowledgement and returns true. */
  repeat(playerId: string, clientId: string, sent: SentCommand, acknowledge: Acknowledge): boolean {
    const entry = this.entries.get(keyOf(playerId, sent.id)) ?? this.overtaken(playerId, clientId, sent);
    if (entry === undefined) return false;
    if (!isSame(entry, sent)) {
      acknowledge(refuse('id_reused', 'This id belongs to a different command.', { field: 'id' }));
    } else if (Array.isArray(entry.ack)) entry.ack.push(acknowledge);
    else acknowledge(entry.ack);
    return true;
  }

  /** Enters a new command, and returns what acknowledges it. Only a command that was logged is kept for good. */
  open(
    playerId: string,
    clientId: string,
    { id, hand, command }: SentCommand,
    acknowledge: Acknowledge,
  ): PendingAck {
    const key = keyOf(playerId, id);
    const waiting = [acknowledge];
    const entry: Entry = { hand, command, ack: waiting };
    this.keep(playerId, key, entry);
    this.latest.set(playerId, id);
    return (ack, logged) => {
      entry.ack = ack;
      if (!logged) this.keepUnlogged(key, { ...entry, clientId });
      for (const each of waiting) each(ack);
    };
  }

  /** House bots' commands would be most of a long match's memory. Those of a past hand could only be refused, and so go. */
  private keep(playerId: string, key: string, entry: Entry): void {
    this.entries.set(key, entry);
    if (!isHouseBotId(playerId)) return;
    const keys = this.botKeys.get(entry.hand) ?? [];
    this.botKeys.set(entry.hand, keys);
    if (keys.push(key) > 1) return;
    for (const [hand, stale] of this.botKeys) {
      if (hand >= entry.hand - 1) continue;
      for (const each of stale) this.entries.delete(each);
      this.botKeys.delete(hand);
    }
  }

  private keepUnlogged(key: string, unlogged: Unlogged): void {
    this.entries.delete(key);
    this.unlogged.set(key, unlogged);
    const [oldest] = this.unlogged.keys();
    if (oldest !== undefined && this.unlogged.size > UNLOGGED_KEPT) this.unlogged.delete(oldest);
  }

  /** A refusal that was lost with its connection stands: judged again, the command could run after a later one. */
  private overtaken(playerId: string, clientId: string, sent: SentCommand): Entry | undefined {
    const unlogged = this.unlogged.get(keyOf(playerId, sent.id));
    if (unlogged === undefined || unlogged.clientId === clientId || !isSame(unlogged, sent)) return undefined;
    return this.latest.get(playerId) === sent.id ? undefined : unlogged;
  }
}
