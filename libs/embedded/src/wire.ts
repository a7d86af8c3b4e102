// Postgres's wire protocol, version 3: a message is a type byte, a length that counts itself, and a body.
const HEADER_BYTES = 5;

export function message(type: string, ...parts: (string | Buffer)[]): Buffer {
  const body = parts.map((part) => (typeof part === 'string' ? Buffer.from(`${part}\0`) : part));
  const whole = Buffer.concat([Buffer.alloc(HEADER_BYTES, type), ...body]);
  whole.writeInt32BE(whole.length - 1, 1);
  return whole;
}

export function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32BE(value);
  return bytes;
}

export function typeOf(whole: Buffer): string {
  return String.fromCharCode(whole.readUInt8(0));
}

export function bodyOf(whole: Buffer): Buffer {
  return whole.subarray(HEADER_BYTES);
}

/** The zero-terminated string at the start of `bytes`, and what follows it. */
export function takeString(bytes: Buffer): [string, Buffer] {
  const end = bytes.indexOf(0);
  if (end < 0) throw new Error('a string in a message has no end');
  return [bytes.toString('utf8', 0, end), bytes.subarray(end + 1)];
}

export function stringsOf(bytes: Buffer): string[] {
  return bytes.toString().split('\0');
}

export function fatalError(code: string, text: string): Buffer {
  return message('E', 'SFATAL', 'VFATAL', `C${code}`, `M${text}`, '');
}

export function errorField(error: Buffer, tag: 'V' | 'M'): string | undefined {
  return stringsOf(bodyOf(error))
    .find((field) => field.startsWith(tag))
    ?.slice(1);
}

/** Cuts a stream of bytes into whole messages. */
export class MessageReader {
  private chunks: Buffer[] = [];
  private size = 0;

  push(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
  }

  /** The next message, once all of it has come. Only a connection's opening packets have no type byte. */
  next({ typed = true, maxBytes = 2 ** 30 } = {}): Buffer | null {
    const start = typed ? 1 : 0;
    if (this.size < start + 4) return null;
    const length = this.head(start + 4).readInt32BE(start);
    if (length < 4 || length > maxBytes) throw new Error(`invalid message length ${length}`);
    const end = start + length;
    if (this.size < end) return null;
    const head = this.head(end);
    if (head.length === end) this.chunks.shift();
    else this.chunks[0] = head.subarray(end);
    this.size -= end;
    return head.subarray(0, end);
  }

  // Joins chunks only on demand, so that a large message is copied once.
  private head(bytes: number): Buffer {
    const [first] = this.chunks;
    if (first && first.length >= bytes) return first;
    const joined = Buffer.concat(this.chunks);
    this.chunks = [joined];
    return joined;
  }
}
