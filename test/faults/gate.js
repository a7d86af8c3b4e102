import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A TCP proxy on loopback that can be shut, or made to swallow everything. */
export class Gate {
  port = 0;
  #state = 'open';
  #sockets = new Set();
  #server = createServer({ noDelay: true, allowHalfOpen: true }, (client) => this.#accept(client));
  #target;

  /** @param {() => number | undefined} target The port for the next connection. */
  constructor(target) {
    this.#target = target;
  }

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.port = this.#server.address().port;
    return this;
  }

  /** For new connections. Those that were swallowed stay silent, as after a failover. */
  open() {
    this.#state = 'open';
  }

  shut() {
    this.#state = 'shut';
    for (const socket of this.#sockets) socket.destroy();
  }

  swallow() {
    this.#state = 'swallowing';
    for (const socket of this.#sockets) socket.unpipe().resume().swallowed = true;
  }

  async stop() {
    this.shut();
    await once(this.#server.close(), 'close');
  }

  #accept(client) {
    const port = this.#target();
    this.#keep(client);
    if (this.#state === 'swallowing') return client.resume();
    if (this.#state === 'shut' || port === undefined) return client.destroy();
    const server = this.#keep(connect({ host: '127.0.0.1', port, noDelay: true }));
    client.pipe(server).pipe(client);
    server.on('close', () => client.swallowed || client.destroySoon());
    client.on('close', () => server.swallowed || server.destroySoon());
  }

  #keep(socket) {
    this.#sockets.add(socket);
    // A reset is followed by `close`.
    return socket.on('error', () => {}).on('close', () => this.#sockets.delete(socket));
  }
}
