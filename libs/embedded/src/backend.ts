import type { PGlite } from '@electric-sql/pglite';
import { reasonOf } from './embedded-error.js';
import { bodyOf, errorField, int32, message, MessageReader, typeOf } from './wire.js';

const PROTOCOL_3 = 0x30000;
// The exit status with which PGlite unwinds the stack after an ordinary SQL error.
const SQL_ERROR_STATUS = 100;

export class StatementError extends Error {}

/** The one Postgres session that every client shares. Callers take turns. */
export class Backend {
  private fatalMessage: string | undefined;

  /** `die` must not return: after a crash, PGlite's memory is not fit to run or to write to disk. */
  constructor(
    private readonly database: PGlite,
    die: (reason: string) => never,
  ) {
    // PGlite swallows a crash of this function and calls it again, for ever.
    const module = database.Module;
    const step = module._PostgresMainLoopOnce;
    module._PostgresMainLoopOnce = () => {
      try {
        step();
      } catch (error) {
        if (Reflect.get(Object(error), 'status') === SQL_ERROR_STATUS) throw error;
        die(this.fatalMessage ?? reasonOf(error));
      }
    };
  }

  /** Starts the session, and returns the reply that every client gets when it logs in. */
  async greet(): Promise<Buffer> {
    const packet = message('\0', int32(PROTOCOL_3), 'user', 'postgres', 'database', 'postgres', '');
    return Buffer.concat(await this.exchange([packet.subarray(1)]));
  }

  async exchange(messages: Buffer[]): Promise<Buffer[]> {
    const reader = new MessageReader();
    const replies: Buffer[] = [];
    await this.database.execProtocolRawStream(Buffer.concat(messages), {
      syncToFs: false,
      onRawData: (bytes) => {
        // Copied, because the bytes are a view of Postgres's send buffer.
        reader.push(Buffer.from(bytes));
        for (let reply = reader.next(); reply; reply = reader.next()) {
          if (typeOf(reply) === 'E' && errorField(reply, 'V') !== 'ERROR') {
            this.fatalMessage ??= errorField(reply, 'M');
          }
          replies.push(reply);
        }
      },
    });
    return replies;
  }

  /** Runs the bridge's own SQL, and returns the first column of its rows. */
  async query(sql: string): Promise<string[]> {
    const replies = await this.exchange([message('Q', sql)]);
    const error = replies.find((reply) => typeOf(reply) === 'E');
    if (error) throw new StatementError(errorField(error, 'M'));
    return replies
      .filter((reply) => typeOf(reply) === 'D')
      .map(bodyOf)
      .map((row) => row.toString('utf8', 6, 6 + row.readInt32BE(2)));
  }

  /** Sync would commit an unfinished pipeline, yet a failed one ignores everything before Sync. */
  rollBack(): Promise<Buffer[]> {
    return this.exchange([message('Q', 'ROLLBACK'), message('S'), message('Q', 'ROLLBACK')]);
  }

  close(): Promise<void> {
    return this.database.close();
  }
}
