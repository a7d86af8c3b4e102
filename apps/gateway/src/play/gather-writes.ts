import type { Connection } from '../limits/connection-limits.js';

/**
 * Sends everything that one turn of the event loop has for a connection, such as an event and its acknowledgement, in
 * one system call. Left alone, engine.io makes one for each packet, and those are the largest cost of a move.
 */
export function gatherWrites(connection: Connection): void {
  const { transport, request } = connection;
  // This is how a transport itself asks for packets to be queued, and then for the queue.
  const release = (): void => {
    request.socket.cork();
    transport.writable = true;
    transport.emit('ready');
    request.socket.uncork();
  };
  connection.on('packetCreate', () => {
    if (!transport.writable) return;
    transport.writable = false;
    process.nextTick(release);
  });
}
