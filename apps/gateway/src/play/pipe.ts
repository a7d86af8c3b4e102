import type { SentCommand } from '@nertz/domain';
import type { CommandAck, JoinAck, JoinRequest, LeftMessage, Owner, ProbeMessage } from '@nertz/protocol';
import { type Identity, type Reply, UNAVAILABLE } from '@nertz/table';
import type { Socket as ServerSocket } from 'socket.io';
import { io, type Socket } from 'socket.io-client';
import type { Hosting } from '../hosting/hosting.js';
import { type Attachment, type PlayerSocket, probe } from './attachment.js';

const CONNECT_TIMEOUT_MS = 2000;
const LEAVE_TIMEOUT_MS = 2000;

/**
 * The tie to a table that another gateway owns: one socket.io connection, so events and acknowledgements keep
 * their order. Probes pass through to the client, and the hop is made up for like any other lag.
 */
export class Pipe implements Attachment {
  private readonly upstream: Socket;
  private readonly unanswered = new Set<(refusal: typeof UNAVAILABLE) => void>();
  private readonly unwatch: () => void;
  private closed = false;

  constructor(
    socket: PlayerSocket,
    private readonly matchId: string,
    owner: Owner,
    hosting: Hosting,
    token: string | null,
    private readonly left: (message: LeftMessage) => void,
  ) {
    this.upstream = io(owner.url, {
      transports: ['websocket'],
      auth: { token, peer: owner.secret },
      forceNew: true,
      reconnection: false,
      timeout: CONNECT_TIMEOUT_MS,
    });
    this.upstream.onAny((name: string, message: unknown, acknowledge: () => void) => {
      if (this.closed) return;
      if (name === 'probe') probe(socket, message as ProbeMessage, acknowledge);
      else if (name === 'left') this.break(message as LeftMessage);
      else (socket as ServerSocket).emit(name, message);
    });
    const lost = (): void => this.break({ matchId, reason: 'reload' });
    this.upstream.on('connect_error', lost).on('disconnect', lost);
    // socket.io itself says nothing of a link that breaks between the upgrade and the first packet.
    this.upstream.io.engine.on('close', lost);
    // A frozen owner closes nothing, and its lease runs out before its heartbeat does.
    this.unwatch = hosting.watch(owner, lost);
  }

  join(request: JoinRequest, _identity: Identity | null, reply: (ack: JoinAck) => void): void {
    this.ask('join', request, reply);
  }

  command({ id, hand, at, command }: SentCommand, reply: Reply): void {
    this.ask<CommandAck>('command', { matchId: this.matchId, id, hand, at, ...command }, reply);
  }

  leave(reason: 'left' | 'dropped'): void {
    this.closed = true;
    if (reason === 'dropped') return this.hangUp();
    this.upstream.timeout(LEAVE_TIMEOUT_MS).emit('leave', { matchId: this.matchId }, () => this.hangUp());
  }

  private ask<Ack>(name: string, request: object, reply: (ack: Ack | typeof UNAVAILABLE) => void): void {
    if (this.closed) return reply(UNAVAILABLE);
    const answer = (ack: Ack | typeof UNAVAILABLE): void => {
      if (this.unanswered.delete(answer)) reply(ack);
    };
    this.unanswered.add(answer);
    this.upstream.emit(name, request, answer);
  }

  private break(message: LeftMessage): void {
    if (this.closed) return;
    this.closed = true;
    this.hangUp();
    this.left(message);
  }

  private hangUp(): void {
    this.unwatch();
    this.upstream.disconnect();
    for (const answer of this.unanswered) answer(UNAVAILABLE);
  }
}
