import { bodyOf, stringsOf, typeOf } from './wire.js';

const COMMENTS_AND_QUOTES = /--.*|\/\*[^]*?\*\/|'[^']*'|((?:"[^"]*")+)/g;
const COMMAND = /(?:^|;)\s*(UN)?LISTEN\b\s*(?:"((?:[^"]|"")+)"|([^\s;]+))/gi;

/** The channels on which one client listens. A change holds at once, even if its transaction rolls back. */
export class Channels {
  private readonly names = new Set<string>();

  has(name: string): boolean {
    return this.names.has(name);
  }

  /** Notes the first `completed` LISTEN and UNLISTEN commands in a batch: an error stopped any others. */
  note(batch: Buffer[], completed: number): void {
    const sql = batch.map(sqlOf).join('\n;').replace(COMMENTS_AND_QUOTES, ' $1');
    const commands = [...sql.matchAll(COMMAND)].slice(0, completed);
    for (const [, un, quoted, bare = ''] of commands) {
      const name = quoted?.replaceAll('""', '"') ?? bare.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
      if (bare === '*') this.names.clear();
      else if (un) this.names.delete(name);
      else this.names.add(name);
    }
  }

  listenSql(): string {
    return [...this.names].map((name) => `LISTEN "${name.replaceAll('"', '""')}";`).join('');
  }
}

function sqlOf(message: Buffer): string {
  const type = typeOf(message);
  if (type !== 'Q' && type !== 'P') return '';
  return stringsOf(bodyOf(message))[type === 'Q' ? 0 : 1] ?? '';
}
