import type { Socket } from 'node:net';
import { itemAt } from '@nertz/domain';
import type { Connection, ConnectionLimits } from '../limits/connection-limits.js';
import { ENGINE_MESSAGE, frameOf } from './frames.js';

/** engine.io's packet types, in the order of their digits. */
const PACKET_TYPES = ['open', 'close', 'ping', 'pong', 'message', 'upgrade', 'noop'];
const PING = frameOf(String(PACKET_TYPES.indexOf('ping')));

export const PING_EVERY_MS = 5000;

const wires = new WeakMap<Connection, Wire>();
const unflushed: Wire[] = [];

function flushAll(): void {
  for (const wire of unflushed.splice(0)) wire.flush();
}

export function wireOf(connection: Connection): Wire {
  const wire = wires.get(connection);
  if (wire === undefined) throw new Error('The connection has no wire');
  return wire;
}

/**
 * Does all of a connection's writing in place of engine.io, which makes a system call for each packet. Those are the
 * largest cost of a move, so what one turn of the event loop has for a connection leaves in one write.
 */
export class Wire {
  private readonly socket: Socket;
  /** Null between turns: an array that waited for the next would outlive the young generation. */
  private frames: Buffer[] | null = null;
  private frameFor = frameOf;
  private pingedAt = -Infinity;

  constructor(
    connection: Connection,
    private readonly limits: Pick<ConnectionLimits, 'writing'>,
  ) {
    const { transport, request } = connection;
    const close = transport.close.bind(transport);
    this.socket = request.socket;
    wires.set(connection, this);
    // socket.io's packets come here at once, and so keep their order with those of `send`.
    connection.write = (packet: string): Connection => {
      if (connection.readyState === 'open') this.send(this.frameFor(ENGINE_MESSAGE + packet));
      return connection;
    };
    transport.send = (packets): void => {
      for (const { type, data = '' } of packets) this.send(frameOf(`${PACKET_TYPES.indexOf(type)}${data}`));
    };
    transport.close = (closed?: () => void): void => {
      this.flush();
      close(closed);
    };
  }

  send(frame: Buffer): void {
    if (this.frames !== null) return void this.frames.push(frame);
    this.frames = [frame];
    if (unflushed.push(this) === 1) process.nextTick(flushAll);
  }

  /** The answer puts off engine.io's own ping, which would have had a write to itself. */
  pingIfNearlyDue(): void {
    const now = performance.now();
    if (now - this.pingedAt < PING_EVERY_MS / 2) return;
    this.pingedAt = now;
    this.send(PING);
  }

  /** Frames the packets that `send` makes in another way. */
  framing(frameFor: (packet: string) => Buffer, send: () => void): void {
    this.frameFor = frameFor;
    try {
      send();
    } finally {
      this.frameFor = frameOf;
    }
  }

  flush(): void {
    const { frames, socket } = this;
    this.frames = null;
    if (frames === null || !socket.writable) return;
    const bytes = frames.length === 1 ? itemAt(frames, 0) : Buffer.concat(frames);
    this.limits.writing(bytes.length);
    socket.write(bytes);
  }
}
