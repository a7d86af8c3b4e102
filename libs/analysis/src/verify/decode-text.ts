import { concatBytes } from '@noble/hashes/utils.js';
import isGzip from 'is-gzip';
import { detect } from 'jschardet';
import { type Fault, fault } from './fault.js';

type Chunk = Uint8Array<ArrayBuffer>;
type Bytes = ReadableStream<Chunk>;
export type ReplaySource = string | Chunk | Bytes;

const LEAST_BLOCK_BYTES = 4096;
/** jschardet looks only at the start of a long block. */
const SLICE_BYTES = 65_536;
const GZIP_PIECE_BYTES = 16_384;

/** jschardet's names for the encodings that a replay may be in, and the decoder's. */
const LABELS: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  'Windows-1252': 'windows-1252',
};

/** The bytes in blocks that can be sniffed: none is tiny or huge, and they end between UTF-8 characters if they can. */
async function* blocksOf(bytes: Bytes): AsyncGenerator<Uint8Array> {
  const reader = bytes.getReader();
  let block = new Uint8Array();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      for (let start = 0; start < next.value.length; start += SLICE_BYTES) {
        block = concatBytes(block, next.value.subarray(start, start + SLICE_BYTES));
        const wanted = (block.at(-1) ?? 0) > 0x7f ? 4 * SLICE_BYTES : LEAST_BLOCK_BYTES;
        if (block.length < wanted) continue;
        yield block;
        block = new Uint8Array();
      }
    }
    yield block;
  } finally {
    reader.cancel().catch(() => {});
  }
}

const isPlainAscii = (block: Uint8Array): boolean => !/[\0\x80-\uffff]/.test(new TextDecoder().decode(block));

async function* decode(bytes: Bytes): AsyncGenerator<string> {
  let encoding = 'ascii';
  let decoder = new TextDecoder();
  for await (const block of blocksOf(bytes)) {
    // ASCII settles nothing: a later replay may have a seed or a name beyond it. Nor is it worth the slow detector.
    if (encoding === 'ascii' && !isPlainAscii(block)) {
      encoding = detect(block, { detectEncodings: Object.keys(LABELS) }).encoding ?? encoding;
      decoder = new TextDecoder(LABELS[encoding]);
    }
    yield decoder.decode(block, { stream: true });
  }
}

/** A browser unpacks each piece whole, and gzip can grow a thousandfold. */
const inSmallPieces = (): TransformStream<Chunk, Chunk> =>
  new TransformStream({
    transform(chunk, output): void {
      for (let start = 0; start < chunk.length; start += GZIP_PIECE_BYTES)
        output.enqueue(chunk.subarray(start, start + GZIP_PIECE_BYTES));
    },
  });

async function isGzipped(bytes: Bytes): Promise<boolean> {
  for await (const block of blocksOf(bytes)) return isGzip(block);
  return false;
}

/** The text of a file in pieces, whatever its compression and encoding. A fault is the last item. */
export async function* decodeText(source: ReplaySource): AsyncGenerator<string | Fault> {
  if (typeof source === 'string') return yield source;
  const [copy, bytes] = ('tee' in source ? source : new Blob([source]).stream()).tee();
  if (!(await isGzipped(copy))) return yield* decode(bytes);
  try {
    yield* decode(bytes.pipeThrough(inSmallPieces()).pipeThrough(new DecompressionStream('gzip')));
  } catch (error) {
    // Browsers blame the gzip with a TypeError, and Node with zlib's code. Anything else is the source's own failure.
    if (!(error instanceof TypeError || String((error as { code?: unknown }).code).startsWith('Z_')))
      throw error;
    yield fault('cut_short', 'The gzip file is cut short or damaged.');
  }
}
