import type { Refusal, SentCommand } from '@nertz/domain';
import type {
  CommandAck,
  JoinAck,
  JoinRequest,
  LeftMessage,
  Owner,
  PlainAck,
  ProbeMessage,
  ReactionName,
} from '@nertz/protocol';
import { type Acknowledge, type Client, type Identity, type Table, UNAVAILABLE } from '@nertz/table';
import type { Socket as ServerSocket } from 'socket.io';
import { io, type Socket } from 'socket.io-client';
import type { Lease } from './lease.js';

const CONNECT_TIMEOUT_MS = 2000;
const LEAVE_TIMEOUT_MS = 2000;

/** What a socket needs of a table, in this process or another. */
export type TableToJoin = Pick<Table, 'join' | 'command' | 'react' | 'leave'>;

/**
 * One client's way to a table that another gateway owns: one socket.io connection, so events and acknowledgements
 * keep their order. Probes pass through to the client, and the hop is made up for like any other lag.
 */
export class RemoteTable implements TableToJoin {
  private readonly upstream: Socket;
  private readonly pending = new Set<(refusal: Refusal) => void>();
  private readonly unwatch: () => void;
  private closed = false;

  constructor(
    private readonly matchId: string,
    owner: Owner,
    lease: Lease,
    socket: ServerSocket,
    private readonly client: Client,
  ) {
    const { token = null } = socket.handshake.auth as { token?: string | null };
    const { origin, pathname } = new URL(`${owner.url}/socket.io`);
    this.upstream = io(origin, {
      path: pathname,
      transports: ['websocket'],
      auth: { token, peer: owner.secret },
      forceNew: true,
      reconnection: false,
      timeout: CONNECT_TIMEOUT_MS,
    });
    this.upstream.onAny((name: string, message: unknown, acknowledge: () => void) => {
      if (this.closed) return;
      if (name === 'probe') client.probe((message as ProbeMessage).now, acknowledge);
      else if (name === 'left') this.break(message as LeftMessage);
      else socket.emit(name, message);
    });
    const lost = (): void => this.break({ matchId, reason: 'reload' });
    this.upstream.on('connect_error', lost).on('disconnect', lost);
    // socket.io itself says nothing of a link that breaks between the upgrade and the first packet.
    this.upstream.io.engine.on('close', lost);
    // A frozen owner closes nothing, and its lease runs out before its heartbeat does.
    this.unwatch = lease.watch(owner, lost);
  }

  join(
    _client: Client,
    _identity: Identity | null,
    request: JoinRequest,
    acknowledge: (ack: JoinAck) => void,
  ): void {
    this.ask('join', request, acknowledge);
  }

  command(_client: Client, { id, hand, at, command }: SentCommand, acknowledge: Acknowledge): void {
    this.ask<CommandAck>('command', { matchId: this.matchId, id, hand, at, ...command }, acknowledge);
  }

  react(_client: Client, reaction: ReactionName, acknowledge: (ack: PlainAck) => void): void {
    this.ask('react', { matchId: this.matchId, reaction }, acknowledge);
  }

  leave(_client: Client, reason: 'left' | 'dropped'): void {
    this.closed = true;
    if (reason === 'dropped') return this.hangUp();
    this.upstream.timeout(LEAVE_TIMEOUT_MS).emit('leave', { matchId: this.matchId }, () => this.hangUp());
  }

  private ask<Ack>(name: string, request: object, acknowledge: (ack: Ack | Refusal) => void): void {
    if (this.closed) return acknowledge(UNAVAILABLE);
    const once = (ack: Ack | Refusal): void => {
      if (this.pending.delete(once)) acknowledge(ack);
    };
    this.pending.add(once);
    this.upstream.emit(name, request, once);
  }

  private break(message: LeftMessage): void {
    if (this.closed) return;
    this.closed = true;
    this.hangUp();
    this.client.left(message);
  }

  private hangUp(): void {
    this.unwatch();
    this.upstream.disconnect();
    for (const acknowledge of this.pending) acknowledge(UNAVAILABLE);
  }
}
