import { type Fault, fault } from './fault.js';

export type ReplaySource = string | Uint8Array | AsyncIterable<Uint8Array>;
type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const SIGNATURE_BYTES = 2;

/** The same bytes, with a first chunk long enough to tell their format by. */
async function* withSignature(chunks: Chunks): AsyncGenerator<Uint8Array, void> {
  let head: Uint8Array | null = new Uint8Array();
  for await (const chunk of chunks) {
    if (head === null) yield chunk;
    else {
      const joined: Uint8Array = head.length === 0 ? chunk : Uint8Array.from([...head, ...chunk]);
      head = joined.length < SIGNATURE_BYTES ? joined : null;
      if (head === null) yield joined;
    }
  }
  if (head !== null && head.length > 0) yield head;
}

/** The gzip stream itself is at fault, and not what carries it. */
class BrokenGzip extends Error {}

async function* gunzip(first: Uint8Array, rest: AsyncIterator<Uint8Array>): AsyncGenerator<Uint8Array> {
  let failure: unknown;
  const packed = new ReadableStream({
    start: (controller) => controller.enqueue(first),
    pull: async (controller) => {
      const next = await rest.next().catch((error: unknown) => Promise.reject((failure = error)));
      if (next.done === true) controller.close();
      else controller.enqueue(next.value);
    },
  });
  const reader = packed.pipeThrough<Uint8Array>(new DecompressionStream('gzip')).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch {
    throw failure ?? new BrokenGzip();
  }
}

async function* unpacked(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const bytes = withSignature(chunks);
  const { value: first } = await bytes.next();
  if (first === undefined) return;
  if (first[0] === 0x1f && first[1] === 0x8b) yield* withSignature(gunzip(first, bytes));
  else {
    yield first;
    yield* bytes;
  }
}

/** JSON begins with an ASCII character, so UTF-16 shows even without its byte order mark. */
function encodingOf([first, second]: Uint8Array): string {
  if (second === 0 || (first === 0xff && second === 0xfe)) return 'utf-16le';
  return first === 0 || (first === 0xfe && second === 0xff) ? 'utf-16be' : 'utf-8';
}

function decoderFor(head: Uint8Array): (chunk: Uint8Array) => string {
  const encoding = encodingOf(head);
  let decoder = new TextDecoder(encoding, { fatal: encoding === 'utf-8' });
  return (chunk) => {
    try {
      return decoder.decode(chunk, { stream: true });
    } catch {
      // What is not UTF-8 was most likely saved as "ANSI" on Windows.
      decoder = new TextDecoder('windows-1252');
      return decoder.decode(chunk, { stream: true });
    }
  };
}

/** The text of a file in pieces, whatever its compression and encoding. A fault is the last item. */
export async function* textOf(source: ReplaySource): AsyncGenerator<string | Fault> {
  if (typeof source === 'string') return yield source;
  let decode: ((chunk: Uint8Array) => string) | undefined;
  try {
    for await (const chunk of unpacked(Symbol.asyncIterator in source ? source : [source])) {
      decode ??= decoderFor(chunk);
      yield decode(chunk);
    }
  } catch (error) {
    if (!(error instanceof BrokenGzip)) throw error;
    yield fault('cut_short', 'The gzip file is cut short or damaged.');
  }
}
