import { bodyOf, message, takeString, typeOf } from './wire.js';

const STATEMENT = Buffer.from('S');
let lastAlias = 0;

/** One client's prepared statements. They get short aliases, as Postgres cuts a name at 63 bytes. */
export class Statements {
  private readonly aliases = new Map<string, string>();

  /** The message with any statement name in it replaced by this client's alias. */
  rename(original: Buffer): Buffer {
    const type = typeOf(original);
    const body = bodyOf(original);
    switch (type) {
      case 'P':
        return this.replace(original, 0);
      case 'B':
        return this.replace(original, body.indexOf(0) + 1);
      case 'D':
      case 'C':
        return body[0] === STATEMENT[0] ? this.replace(original, 1) : original;
      default:
        return original;
    }
  }

  /** The messages that free them all. */
  closeAll(): Buffer[] {
    return [...this.aliases.values()].map((alias) => message('C', STATEMENT, alias));
  }

  private replace(original: Buffer, offset: number): Buffer {
    const body = bodyOf(original);
    const [name, rest] = takeString(body.subarray(offset));
    if (name === '') return original;
    const alias = this.aliases.get(name) ?? `client_statement_${++lastAlias}`;
    this.aliases.set(name, alias);
    return message(typeOf(original), body.subarray(0, offset), alias, rest);
  }
}
