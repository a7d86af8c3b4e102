import type { SentCommand } from '@nertz/domain';
import type {
  ClientMessages,
  JoinAck,
  JoinRequest,
  LeftMessage,
  ProbeMessage,
  ServerMessages,
} from '@nertz/protocol';
import type { Identity, Peer, Reply, Table } from '@nertz/table';
import type { Socket } from 'socket.io';

export type PlayerSocket = Socket<ClientMessages, ServerMessages>;

const PROBE_TIMEOUT_MS = 5000;

/** A socket's tie to one match, whichever gateway owns it. */
export interface Attachment {
  join(request: JoinRequest, identity: Identity | null, reply: (ack: JoinAck) => void): void;
  command(sent: SentCommand, reply: Reply): void;
  leave(reason: 'left' | 'dropped'): void;
}

/** socket.io matches an acknowledgement to its message once, so an answer that nobody asked for goes nowhere. */
export function probe(socket: PlayerSocket, message: ProbeMessage, answered: () => void): void {
  (socket as Socket).timeout(PROBE_TIMEOUT_MS).emit('probe', message, (error: Error | null) => {
    if (error === null) answered();
  });
}

/** The tie to a table in this process. */
export function attachLocally(
  socket: PlayerSocket,
  table: Table,
  left: (message: LeftMessage) => void,
): Attachment {
  const peer: Peer = {
    id: socket.id,
    get connected(): boolean {
      return socket.connected;
    },
    probe: (now, answered) => probe(socket, { now }, answered),
    left,
  };
  return {
    join: (request, identity, reply) => table.join(peer, identity, request, reply),
    command: (sent, reply) => table.command(peer, sent, reply),
    leave: (reason) => table.leave(peer, reason),
  };
}
