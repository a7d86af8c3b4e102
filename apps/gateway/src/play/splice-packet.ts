import type { Connection } from '../limits/connection-limits.js';

interface Packet {
  readonly data: string;
  readonly options: { wsPreEncodedFrame?: Buffer[] };
}

const ENGINE_MESSAGE = '4';
const FINAL_TEXT_FRAME = 0x81;
const LONG_LENGTH = 127;
const SHORT_LENGTH = 126;

/** The head of a WebSocket text frame of at least 126 bytes, as in RFC 6455, section 5.2. */
function frameHead(length: number): Buffer {
  if (length <= 0xffff) return Buffer.from([FINAL_TEXT_FRAME, SHORT_LENGTH, length >> 8, length & 0xff]);
  const head = Buffer.alloc(10);
  head.set([FINAL_TEXT_FRAME, LONG_LENGTH]);
  head.writeBigUInt64BE(BigInt(length), 2);
  return head;
}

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
  const splice = ({ data, options }: Packet): void => {
    const at = data.indexOf(marker) + marker.length;
    const body = Buffer.concat([
      Buffer.from(ENGINE_MESSAGE + data.slice(0, at)),
      ...bytes,
      Buffer.from(data.slice(at)),
    ]);
    options.wsPreEncodedFrame = [frameHead(body.length), body];
  };
  connection.once('packetCreate', splice);
  send();
  // A message that asked for no acknowledgement, or a connection that has closed, makes no packet.
  connection.off('packetCreate', splice);
}
