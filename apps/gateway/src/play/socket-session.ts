import { isRefusal, type Refusal, refuse } from '@nertz/domain';
import { joinSchema, leaveSchema, type LeftMessage, parseCommand, parseMessage } from '@nertz/protocol';
import { NOT_JOINED, type Reply, Table } from '@nertz/table';
import type { Socket } from 'socket.io';
import { OWNER_AWAY } from '../hosting/forward.js';
import type { Hosting } from '../hosting/hosting.js';
import type { Wire } from '../limits/wire.js';
import type { Meters } from '../metrics/meters.js';
import { type Attachment, attachLocally, type PlayerSocket } from './attachment.js';
import type { Identities } from './identities.js';
import { Inbox } from './inbox.js';
import { Pipe } from './pipe.js';

const MAX_MATCHES = 32;

type Acknowledge = (ack: object) => void;

export interface SessionContext {
  readonly hosting: Hosting;
  readonly identities: Identities;
  readonly meters: Meters;
  readonly onError: (error: unknown) => void;
}

/** One socket's requests, and the matches that it has joined. */
export class SocketSession {
  private readonly attachments = new Map<string, Attachment>();
  private readonly inbox: Inbox;
  private readonly token: string | null;

  /** @param piped Another gateway pipes this socket here. */
  constructor(
    private readonly socket: PlayerSocket,
    private readonly piped: boolean,
    private readonly wire: Wire,
    private readonly context: SessionContext,
  ) {
    const { token } = socket.handshake.auth as { token?: string | null };
    this.token = token ?? null;
    this.inbox = new Inbox((error) => {
      // Hanging up makes the client resend whatever went unanswered.
      context.onError(error);
      socket.conn.close();
    });
  }

  listen(): void {
    (this.socket as Socket).onAny((name: unknown, ...parts: unknown[]) => {
      const acknowledge = typeof parts.at(-1) === 'function' ? (parts.pop() as Acknowledge) : (): void => {};
      const refusal = this.wire.message();
      if (refusal !== undefined) acknowledge(refusal);
      else if (this.inbox.isFull) this.socket.conn.close();
      else this.inbox.run(() => this.handle(name, parts[0], acknowledge));
    });
    this.socket.on('disconnect', () =>
      this.inbox.run(() => {
        for (const attachment of this.attachments.values()) attachment.leave('dropped');
      }),
    );
  }

  private handle(name: unknown, message: unknown, acknowledge: Acknowledge): Promise<void> | void {
    switch (name) {
      case 'command':
        return this.command(message, this.piped ? acknowledge : this.metered(acknowledge));
      case 'join':
        return this.join(message, acknowledge);
      case 'leave':
        return this.leave(message, acknowledge);
      default:
        return acknowledge(refuse('invalid', 'The messages are "join", "command" and "leave".'));
    }
  }

  /** A piped command is counted where it came in. */
  private metered(acknowledge: Acknowledge): Reply {
    return (ack) => {
      this.context.meters.answered(ack);
      acknowledge(ack);
    };
  }

  private command(message: unknown, acknowledge: Reply): void {
    const sent = parseCommand(message);
    if (isRefusal(sent)) return acknowledge(sent);
    const attachment = this.attachments.get(sent.matchId);
    if (attachment !== undefined) return attachment.command(sent, acknowledge);
    acknowledge(
      this.token === null ? refuse('unauthorized', 'A socket without a token can only watch.') : NOT_JOINED,
    );
  }

  private leave(message: unknown, acknowledge: Acknowledge): void {
    const request = parseMessage(leaveSchema, message);
    if (isRefusal(request)) return acknowledge(request);
    this.detach(request.matchId, 'left');
    acknowledge({ ok: true });
  }

  private async join(message: unknown, acknowledge: Acknowledge): Promise<void> {
    const request = parseMessage(joinSchema, message);
    if (isRefusal(request)) return acknowledge(request);
    if (this.socket.disconnected) return;
    // Asking only for the view again is cheap, and a simple client may do it after every move.
    const isCostly = !this.attachments.has(request.matchId) || typeof request.afterSeq === 'number';
    const refusal = isCostly ? await this.wire.join() : undefined;
    if (refusal !== undefined) return acknowledge(refusal);
    // Read afresh, so that a replaced token joins nothing more and a new name shows.
    const identity = this.token === null ? null : await this.context.identities.of(this.token);
    const { matchId } = request;
    const isFirst = !this.attachments.has(matchId);
    const settle = (ack: object): void => {
      if (isRefusal(ack) && (isFirst || ack.code === 'unavailable')) this.detach(matchId, 'dropped');
      acknowledge(ack);
    };
    if (identity !== null && isRefusal(identity)) return settle(identity);
    const attachment = this.attachments.get(matchId) ?? (await this.attach(matchId));
    if (isRefusal(attachment)) return acknowledge(attachment);
    this.attachments.set(matchId, attachment);
    // A client that has given up waiting is joined elsewhere by now, and must not be displaced by its old self.
    if (this.socket.disconnected) return;
    await new Promise<void>((resolve) => attachment.join(request, identity, (ack) => resolve(settle(ack))));
  }

  private async attach(matchId: string): Promise<Attachment | Refusal> {
    if (this.attachments.size >= MAX_MATCHES) {
      return refuse('rate_limited', `A socket may be at ${MAX_MATCHES} matches at once.`);
    }
    const opened = await this.context.hosting.open(matchId);
    if (isRefusal(opened)) return opened;
    const left = (message: LeftMessage): void => {
      if (this.attachments.delete(matchId)) this.socket.emit('left', message);
    };
    if (opened instanceof Table) return attachLocally(this.socket, opened, left);
    return this.piped
      ? OWNER_AWAY
      : new Pipe(this.socket, matchId, opened, this.context.hosting, this.token, left);
  }

  private detach(matchId: string, reason: 'left' | 'dropped'): void {
    const attachment = this.attachments.get(matchId);
    this.attachments.delete(matchId);
    attachment?.leave(reason);
  }
}
