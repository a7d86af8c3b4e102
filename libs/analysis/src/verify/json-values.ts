import { REPLAY_FORMAT } from '@nertz/protocol';
import { JSONParser, TokenType } from '@streamparser/json';
import { shown } from './difference.js';
import { type Fault, fault } from './fault.js';
import { ReplaySize } from './size-limit.js';

interface JsonValue {
  readonly value: unknown;
  /** The line on which it begins. */
  readonly line: number;
}

/** What joining files leaves between values: blanks, byte order marks, and the end-of-file mark of `copy` on Windows. */
const FILLER = /^[\s\cZ]+/;
/** The parser counts no lines and skips only JSON's own blanks, so the text is cut after each line and before other filler. */
const CUTS = /(?<=\n)|(?=[^\S \t\r\n]|\cZ)/;

function notJson(start: string): Fault {
  if (start.startsWith('PK')) return fault('not_a_replay', 'This is a zip archive. Unpack it first.');
  const kind = start.startsWith('<')
    ? 'HTML or XML, not JSON'
    : `not JSON, and begins ${shown(start.slice(0, 12))}`;
  return fault('not_a_replay', `This is not a replay: it is ${kind}.`);
}

/** The parser's message, less its byte offsets and the names of its tokens and states. */
function causeOf(error: unknown): string {
  const [, character, token] = /Unexpected (?:"([\0-~])"|\w+ \((.*)\))/s.exec(String(error)) ?? [];
  if (character === '\n' || character === '\r') return 'it ends inside a value';
  return `unexpected ${token ?? (character === undefined ? 'character' : shown(character))}`;
}

/**
 * Every top-level value, holding one at a time. The items of an array count as such, since `jq -s` makes one
 * of NDJSON. A fault is the last item.
 */
export async function* jsonValues(text: AsyncIterable<string | Fault>): AsyncGenerator<JsonValue | Fault> {
  const parser = new JSONParser({ paths: ['$', '$.*'], separator: '' });
  const size = new ReplaySize();
  const parsed: JsonValue[] = [];
  let empty = true;
  let line = 1;
  let openSince: number | null = null;
  let lastString: string | undefined;
  parser.onToken = ({ value, token }) => {
    size.countToken(token);
    openSince ??= line;
    if (token === TokenType.STRING) lastString = String(value);
  };
  parser.onValue = ({ value, parent, stack }) => {
    const isWhole = stack.length === 0;
    if (isWhole ? !Array.isArray(value) : Array.isArray(parent)) {
      parsed.push({ value, line: openSince ?? line });
      if (Array.isArray(parent)) parent.pop();
      if ((value as { format?: unknown } | null)?.format === REPLAY_FORMAT) size.startNext();
    }
    if (!isWhole) return;
    openSince = null;
    lastString = undefined;
  };
  for await (const chunk of text) {
    if (typeof chunk !== 'string') return yield chunk;
    for (const piece of chunk.split(CUTS)) {
      const json = openSince === null ? piece.replace(FILLER, '') : piece;
      if (empty && /^[^{[]/.test(json)) return yield notJson(json);
      empty &&= json === '';
      size.countText(piece);
      try {
        parser.write(json);
      } catch (error) {
        yield* parsed;
        const near = lastString === undefined ? '' : ` near ${shown(lastString)}`;
        return yield fault('damaged', `Line ${line} is not valid JSON${near}: ${causeOf(error)}.`);
      }
      if (size.fault !== null) return yield* [...parsed, size.fault];
      if (piece.endsWith('\n')) line++;
    }
    yield* parsed.splice(0);
  }
  if (empty) return yield fault('empty', 'The file is empty.');
  try {
    parser.end();
  } catch {
    return yield fault(
      'cut_short',
      `The file is cut short: the JSON from line ${openSince ?? line} never closes.`,
    );
  }
  yield* parsed;
}
