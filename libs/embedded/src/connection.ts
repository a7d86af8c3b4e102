import { createHash, timingSafeEqual } from 'node:crypto';
import type { Socket } from 'node:net';
import { reasonOf } from './embedded-error.js';
import { bodyOf, fatalError, int32, message, MessageReader, stringsOf, typeOf } from './wire.js';

const SSL_REQUEST = 80877103;
const GSS_REQUEST = 80877104;
const CLEARTEXT_PASSWORD = 3;
const MAX_LOGIN_BYTES = 10_000;
const BATCH_ENDS = 'SQH'; // Sync, Query, Flush
const BATCH_PARTS = 'PBDEC'; // Parse, Bind, Describe, Execute, Close

/** One client's socket, read as a login and then as batches of messages. */
export class Connection {
  private readonly reader = new MessageReader();
  private wake: (() => void) | undefined;

  constructor(private readonly socket: Socket) {
    socket.on('data', (chunk: Buffer) => {
      this.reader.push(chunk);
      this.wake?.();
    });
    socket.on('close', () => this.wake?.());
    socket.on('error', () => socket.destroy());
  }

  /** The client's startup parameters, or null if it left or was turned away. */
  async logIn(password: string | null): Promise<Map<string, string> | null> {
    const packet = await this.read({ typed: false, maxBytes: MAX_LOGIN_BYTES });
    if (!packet) return null;
    const version = packet.length >= 8 ? packet.readInt32BE(4) : 0;
    if (version === SSL_REQUEST || version === GSS_REQUEST) {
      this.send([Buffer.from('N')]);
      return this.logIn(password);
    }
    if (version >> 16 !== 3) return this.dismiss('0A000', 'unsupported frontend protocol');
    if (password !== null && !(await this.knows(password))) {
      return this.dismiss('28P01', 'password authentication failed');
    }
    const words = stringsOf(packet.subarray(8));
    const parameters = new Map<string, string>();
    for (let at = 0; words[at]; at += 2) parameters.set(words[at] ?? '', words[at + 1] ?? '');
    return parameters;
  }

  /** The messages up to the next one that asks for a reply, or null once the client has gone. */
  async nextBatch(): Promise<Buffer[] | null> {
    const batch: Buffer[] = [];
    for (let next = await this.read(); next; next = await this.read()) {
      const type = typeOf(next);
      batch.push(next);
      if (BATCH_ENDS.includes(type)) return batch;
      if (type === 'X') break;
      // Postgres answers an unknown type by ending the session, which here is everyone's.
      if (!BATCH_PARTS.includes(type)) return this.dismiss('08P01', `unsupported message type ${type}`);
    }
    this.socket.destroySoon();
    return null;
  }

  send(messages: Buffer[]): void {
    if (this.socket.writable) this.socket.write(Buffer.concat(messages));
  }

  dismiss(code: string, reason: string): null {
    this.send([fatalError(code, reason)]);
    this.socket.destroySoon();
    this.wake?.();
    return null;
  }

  private async knows(password: string): Promise<boolean> {
    this.send([message('R', int32(CLEARTEXT_PASSWORD))]);
    const answer = await this.read({ maxBytes: MAX_LOGIN_BYTES });
    const digest = (text: string | Buffer): Buffer => createHash('sha256').update(text).digest();
    return answer !== null && timingSafeEqual(digest(bodyOf(answer)), digest(`${password}\0`));
  }

  private async read(options?: Parameters<MessageReader['next']>[0]): Promise<Buffer | null> {
    while (this.socket.writable) {
      try {
        const next = this.reader.next(options);
        if (next) return next;
      } catch (error) {
        return this.dismiss('08P01', reasonOf(error));
      }
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
    return null;
  }
}
