import type { Connection } from '../limits/connection-limits.js';
import { ENGINE_MESSAGE, frameOfParts } from './frames.js';
import type { Packet } from './wire.js';

/**
 * Puts bytes that are JSON already into the packet that `send` makes, after the first `marker`. Left to socket.io, they
 * would be encoded in one piece, and every table would wait for that.
 */
export function spliceIntoNextPacket(
  connection: Connection,
  marker: string,
  bytes: Buffer[],
  send: () => void,
): void {
  const splice = ({ data, options }: Required<Packet>): void => {
    const at = data.indexOf(marker) + marker.length;
    options.frame = frameOfParts([
      Buffer.from(ENGINE_MESSAGE + data.slice(0, at)),
      ...bytes,
      Buffer.from(data.slice(at)),
    ]);
  };
  connection.once('packetCreate', splice);
  send();
  // A message that asked for no acknowledgement, or a connection that has closed, makes no packet.
  connection.off('packetCreate', splice);
}
