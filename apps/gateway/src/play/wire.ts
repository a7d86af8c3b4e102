import type { Socket } from 'node:net';
import type { Connection, ConnectionLimits } from '../limits/connection-limits.js';
import { frameOf } from './frames.js';

export interface Packet {
  readonly type: string;
  readonly data?: string;
  readonly options?: { compress?: boolean; frame?: Buffer };
}

/** engine.io's packet types, in the order of their digits. */
const PACKET_TYPES = ['open', 'close', 'ping', 'pong', 'message', 'upgrade', 'noop'];
const PING = frameOf(String(PACKET_TYPES.indexOf('ping')));

const wires = new WeakMap<Connection, Wire>();
const unflushed: Wire[] = [];

function flushAll(): void {
  for (const wire of unflushed.splice(0)) wire.flush();
}

export const wireOf = (connection: Connection): Wire | undefined => wires.get(connection);

/**
 * Does all of a connection's writing in place of engine.io, which makes a system call for each packet. Those are the
 * largest cost of a move, so what one turn of the event loop has for a connection leaves in one write.
 */
export class Wire {
  private readonly socket: Socket;
  private frames: Buffer[] = [];

  constructor(
    connection: Connection,
    private readonly limits: Pick<ConnectionLimits, 'writing'>,
  ) {
    const { transport, request } = connection;
    const close = transport.close.bind(transport);
    this.socket = request.socket;
    wires.set(connection, this);
    // The transport stays writable, so socket.io's packets come here at once, and keep their order with `send`'s.
    transport.send = (packets: readonly Packet[]): void => {
      for (const { type, data = '', options } of packets)
        this.send(options?.frame ?? frameOf(PACKET_TYPES.indexOf(type) + data));
    };
    transport.close = (closed?: () => void): void => {
      this.flush();
      close(closed);
    };
  }

  send(frame: Buffer): void {
    if (this.frames.push(frame) === 1 && unflushed.push(this) === 1) process.nextTick(flushAll);
  }

  /** The answer puts off engine.io's own ping, which would have had a write to itself. */
  ping(): void {
    this.send(PING);
  }

  flush(): void {
    const { frames, socket } = this;
    const [first] = frames;
    this.frames = [];
    if (first === undefined || !socket.writable) return;
    const bytes = frames.length === 1 ? first : Buffer.concat(frames);
    this.limits.writing(bytes.length);
    socket.write(bytes);
  }
}
