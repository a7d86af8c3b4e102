import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Writes each chunk on after a delay. Timers of one length fire in order, so the chunks stay in order. */
function forward(from, to, delayMs, mayPass) {
  const later = (action) => (delayMs === 0 ? action() : setTimeout(() => action(), delayMs));
  from.on('data', (chunk) => later(() => to.writable && mayPass() && to.write(chunk)));
  from.on('close', () => later(() => to.end()));
  // A reset is followed by `close`.
  from.on('error', () => {});
}

/**
 * A TCP relay on loopback in front of a server.
 * @param {string} serverUrl
 * @param {{ roundTripMs?: number, cutsAt?: () => boolean }} options `cutsAt` is asked before each chunk, in
 * either direction, whether to lose it and break its connection.
 */
export async function startRelay(serverUrl, { roundTripMs = 0, cutsAt = () => false } = {}) {
  const sockets = new Set();
  const relay = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: '127.0.0.1', port: Number(new URL(serverUrl).port), noDelay: true });
    const pair = [client, server];
    const mayPass = () => {
      if (!cutsAt()) return true;
      for (const socket of pair) socket.destroy();
      return false;
    };
    for (const socket of pair) sockets.add(socket.on('close', () => sockets.delete(socket)));
    forward(client, server, roundTripMs / 2, mayPass);
    forward(server, client, roundTripMs / 2, mayPass);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${relay.address().port}`,
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(relay.close(), 'close');
    },
  };
}
