import { TokenType } from '@streamparser/json';
import { REPLAY_FORMAT } from '@nertz/protocol';
import { type Fault, fault } from './fault.js';

/** A megabyte here is a million characters, so that no encoding or compression changes what fits. */
const MB = 1_000_000;
/** The longest match that bots play, 200 hands at eight seats, is about 30 MB. */
const MAX_REPLAY_MB = 200;
/** These bound the parser's time and memory for text that is no replay. A replay meets the limit above first. */
const MAX_ITEMS = 20_000_000;
const MAX_OBJECTS = 2_000_000;
const MAX_DEPTH = 100;
const MAX_TOKEN_MB = 1;
const HOLD_BACK_AFTER_MB = 2;

const tooLarge = (cause: string): Fault =>
  fault('too_large', `${cause}. No real match comes near that, so the rest was not read.`);

const overLimit = (): Fault => tooLarge(`The replay is over the limit of ${MAX_REPLAY_MB} MB`);

/** Measures one replay as it is parsed. */
export class ReplaySize {
  private characters = 0;
  private sinceToken = 0;
  private items = 0;
  private objects = 0;
  private depth = 0;

  /** Call it before the text is parsed. */
  countText(text: string): void {
    this.characters += text.length;
    this.sinceToken += text.length;
  }

  countToken(token: TokenType): void {
    this.sinceToken = 0;
    if (token === TokenType.COMMA || this.depth === 0) this.items++;
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) this.depth--;
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) {
      this.depth++;
      this.objects++;
    }
  }

  startNext(): void {
    this.characters = this.items = this.objects = 0;
  }

  get fault(): Fault | null {
    if (this.characters > MAX_REPLAY_MB * MB) return overLimit();
    if (this.sinceToken > MAX_TOKEN_MB * MB)
      return tooLarge(`One value, or one run of blanks, is over ${MAX_TOKEN_MB} MB long`);
    if (this.depth > MAX_DEPTH) return tooLarge(`The JSON is nested over ${MAX_DEPTH} deep`);
    return this.items > MAX_ITEMS || this.objects > MAX_OBJECTS
      ? tooLarge('The JSON has millions of tiny values')
      : null;
  }
}

/**
 * Refuses an oversized replay before it is parsed, since parsing is many times slower than reading. Every replay names
 * its format once, so a long stretch without that name is held back until the name or the end comes.
 */
export async function* refuseEarly(text: AsyncIterable<string | Fault>): AsyncGenerator<string | Fault> {
  const held: (string | Fault)[] = [];
  let [stretch, tail] = [0, ''];
  for await (const piece of text) {
    if (typeof piece === 'string') {
      const named =
        piece.includes(REPLAY_FORMAT) ||
        (tail + piece.slice(0, REPLAY_FORMAT.length)).includes(REPLAY_FORMAT);
      stretch = named ? 0 : stretch + piece.length;
      tail = piece.slice(-REPLAY_FORMAT.length);
    }
    if (stretch > MAX_REPLAY_MB * MB) return yield overLimit();
    held.push(piece);
    if (stretch <= HOLD_BACK_AFTER_MB * MB) yield* held.splice(0);
  }
  yield* held;
}
