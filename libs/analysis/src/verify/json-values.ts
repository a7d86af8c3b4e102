import { shown } from './difference.js';
import { type Fault, fault } from './fault.js';

export interface JsonValue {
  readonly value: unknown;
  /** The line on which it begins. */
  readonly line: number;
}

/** Blanks, byte order marks, and the end-of-file mark that `copy` adds on Windows. */
const isFiller = (character: string): boolean => character.trim() === '' || character === '\u001a';

function notJson(start: string): Fault {
  if (start.startsWith('PK')) return fault('not_a_replay', 'This is a zip archive. Unpack it first.');
  const kind = start.startsWith('<')
    ? 'HTML or XML, not JSON'
    : `not JSON, and begins ${shown(start.slice(0, 12))}`;
  return fault('not_a_replay', `This is not a replay: it is ${kind}.`);
}

/** Cuts text into its top-level JSON values, so that line breaks do not matter and only one value is held at once. */
export class JsonValues {
  private pending = '';
  private depth = 0;
  private inString = false;
  private escaped = false;
  private line = 1;
  private startLine = 0;

  /** The values that this piece of text completes. Nothing can be read after a fault. */
  *take(text: string): Generator<JsonValue | Fault> {
    let start = 0;
    for (let index = 0; index < text.length; index++) {
      const character = text.charAt(index);
      if (this.inString) {
        if (character === '\n') return yield this.broken(this.line, 'it ends inside a string');
        this.inString = this.escaped || character !== '"';
        this.escaped = !this.escaped && character === '\\';
      } else if (character === '\n') this.line++;
      else if (character === '{' || character === '[') {
        if (this.depth++ === 0) [start, this.startLine] = [index, this.line];
      } else if (this.depth === 0) {
        if (isFiller(character)) continue;
        return yield this.startLine === 0
          ? notJson(text.slice(index))
          : this.broken(this.line, `unexpected ${JSON.stringify(character)}`);
      } else if (character === '"') this.inString = true;
      else if ((character === '}' || character === ']') && --this.depth === 0) {
        yield this.parse(this.pending + text.slice(start, index + 1));
        this.pending = '';
      }
    }
    if (this.depth > 0) this.pending += text.slice(start);
  }

  /** What is wrong with the text ending here. */
  end(): Fault | null {
    if (this.startLine === 0) return fault('empty', 'The file is empty.');
    if (this.depth === 0) return null;
    return fault('cut_short', `The file is cut short: the JSON from line ${this.startLine} never closes.`);
  }

  private parse(json: string): JsonValue | Fault {
    try {
      return { value: JSON.parse(json), line: this.startLine };
    } catch (error) {
      return fault('damaged', `The JSON from line ${this.startLine} is not valid. ${String(error)}`);
    }
  }

  private broken(line: number, cause: string): Fault {
    return fault('damaged', `Line ${line} is not valid JSON: ${cause}.`);
  }
}
