import { createServer, type Socket } from 'node:net';

/**
 * Holds the connections that come while a server starts. Refused, their clients would still be backing off when it is
 * ready. It is for a server with no peers: a proxy must learn at once that one of several gateways is away.
 */
export class EarlyCallers {
  private readonly sockets: Socket[] = [];
  private readonly listener = createServer({ pauseOnConnect: true, noDelay: true }, (socket) => {
    this.sockets.push(socket.on('error', () => socket.destroy()));
  });

  constructor(host: string, port: number) {
    // The gateway meets the same error, and explains it.
    this.listener.on('error', () => {}).listen(port, host);
  }

  /** Frees the port, and gives up the connections. */
  handOver(): Socket[] {
    this.listener.close();
    return this.sockets.splice(0);
  }
}
