import { isRefusal, type Refusal, refuse } from '@nertz/domain';
import { parseCommand, parseMessage, type PlainAck, reactSchema } from '@nertz/protocol';
import { type Acknowledge, NOT_JOINED } from '@nertz/table';
import type { Socket } from 'socket.io';
import type { ConnectionLimits } from '../limits/connection-limits.js';
import { type JoinedTables, type Joins, leaveTable } from './joins.js';
import type { PlayMetrics } from './play-metrics.js';
import type { SiteMessages } from './site-messages.js';

const MAX_WAITING = 4096;

type AcknowledgeAny = (ack: object) => void;

export interface SessionDependencies {
  readonly limits: ConnectionLimits;
  readonly joins: Joins;
  readonly site: SiteMessages;
  /** Null for another gateway's pipe, whose commands are counted where they came in. */
  readonly metrics: PlayMetrics | null;
  readonly onError: (error: unknown) => void;
}

/** Runs one socket's messages in the order sent: those behind a join wait until it is acknowledged. */
export class SocketSession {
  private readonly joined: JoinedTables = new Map();
  private readonly waiting: (() => Promise<void> | void)[] = [];
  private busy = false;

  constructor(
    private readonly socket: Socket,
    private readonly dependencies: SessionDependencies,
  ) {}

  listen(): void {
    this.socket.onAny((name: unknown, ...parts: unknown[]) => {
      const acknowledge =
        typeof parts.at(-1) === 'function' ? (parts.pop() as AcknowledgeAny) : (): void => {};
      const refusal = this.dependencies.limits.message();
      if (refusal !== undefined) acknowledge(refusal);
      else if (this.waiting.length >= MAX_WAITING) this.socket.conn.close();
      else this.enqueue(() => this.handle(name, parts[0], acknowledge));
    });
    this.socket.on('disconnect', () =>
      this.enqueue(() => {
        for (const matchId of this.joined.keys()) leaveTable(this.joined, matchId, 'dropped');
        return this.dependencies.site.closed(this.socket);
      }),
    );
  }

  private handle(name: unknown, message: unknown, acknowledge: AcknowledgeAny): Promise<void> | void {
    const { joins, site, metrics } = this.dependencies;
    switch (name) {
      case 'command':
        return this.command(message, (ack) => {
          metrics?.count(ack);
          acknowledge(ack);
        });
      case 'join':
        return joins.join(this.socket, this.joined, message, acknowledge);
      case 'leave':
        return acknowledge(joins.leave(this.joined, message));
      case 'react':
        return this.react(message, acknowledge);
      case 'inbox':
      case 'seek':
      case 'unseek':
      case 'follow':
      case 'unfollow':
        return site[name](this.socket, message).then(acknowledge);
      case 'ping':
        return acknowledge({ ok: true });
      default:
        return acknowledge(
          refuse(
            'invalid',
            'The messages are join, command, react, leave, inbox, seek, unseek, follow, unfollow and ping.',
          ),
        );
    }
  }

  private command(message: unknown, acknowledge: Acknowledge): void {
    const sent = parseCommand(message);
    if (isRefusal(sent)) return acknowledge(sent);
    const joined = this.joined.get(sent.matchId);
    if (joined !== undefined) return joined.table.command(joined.client, sent, acknowledge);
    acknowledge(this.notJoined());
  }

  private react(message: unknown, acknowledge: (ack: PlainAck) => void): void {
    const request = parseMessage(reactSchema, message);
    if (isRefusal(request)) return acknowledge(request);
    const joined = this.joined.get(request.matchId);
    if (joined === undefined) acknowledge(this.notJoined());
    else joined.table.react(joined.client, request.reaction, acknowledge);
  }

  private notJoined(): Refusal {
    const { token = null } = this.socket.handshake.auth as { token?: string | null };
    return token === null ? refuse('unauthorized', 'A socket without a token can only watch.') : NOT_JOINED;
  }

  private enqueue(task: () => Promise<void> | void): void {
    this.waiting.push(task);
    this.drain();
  }

  private drain(): void {
    while (!this.busy) {
      const task = this.waiting.shift();
      if (task === undefined) return;
      try {
        const pending = task();
        if (pending !== undefined) this.waitFor(pending);
      } catch (error) {
        this.fail(error);
      }
    }
  }

  private waitFor(pending: Promise<void>): void {
    this.busy = true;
    void pending
      .catch((error: unknown) => this.fail(error))
      .finally(() => {
        this.busy = false;
        this.drain();
      });
  }

  /** Hanging up makes the client resend whatever went unacknowledged. */
  private fail(error: unknown): void {
    this.dependencies.onError(error);
    this.socket.conn.close();
  }
}
