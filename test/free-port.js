import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** A port to bind later, or more than once. It is below the range that the system hands out in the meantime. */
export async function freePort() {
  for (;;) {
    const port = randomInt(10_000, 32_768);
    const server = createServer();
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
      await once(server.close(), 'close');
      return String(port);
    } catch (error) {
      if (error.code !== 'EADDRINUSE') throw error;
    }
  }
}
