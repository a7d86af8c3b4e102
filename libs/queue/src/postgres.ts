import { type BackendFactory, type PgPool, PostgresConnection, PostgresQueueBackend } from 'bullmq';
import pg from 'pg';
import { installSchema, schemaFor } from './postgres-schema.js';

const TIMEOUTS = { connectionTimeoutMillis: 5000, query_timeout: 15_000 };

/**
 * BullMQ's queues on pools of our own. Left to itself, BullMQ opens a pool for each queue and worker, gives one up
 * for good if its first connection fails, and finds its tables by a startup option that a URL or a pooler displaces.
 */
export class PostgresQueues {
  private readonly statements: pg.Pool;
  /** Each worker keeps one of these, to hear of new jobs. */
  private readonly listeners: pg.Pool;
  /** The quoted name of BullMQ's schema, once that is installed. A failure here fails the start. */
  private readonly schema: Promise<string>;

  constructor(
    url: string,
    private readonly embedded: boolean,
    onError: (error: unknown) => void,
  ) {
    const open = (config: pg.PoolConfig): pg.Pool =>
      new pg.Pool({ connectionString: url, ...config, ...(!embedded && TIMEOUTS) })
        .on('error', (error) => onError(error))
        // The pool stops listening to a client that it has lent, whose statements fail with the same error.
        .on('connect', (client) => client.on('error', () => {}));
    this.statements = open({
      application_name: 'nertz queues',
      max: 4,
      // A job that a crash loses is queued again, so none is worth making every move wait for the disk.
      ...(embedded ? { options: '-c search_path=bullmq -c synchronous_commit=off' } : { pipeline: true }),
    });
    this.listeners = open({ application_name: 'nertz listens' });
    this.schema = this.borrow(async (client) => installSchema(client, await schemaFor(client, url)));
  }

  readonly factory: BackendFactory = (name, options) => {
    const pool: PgPool = {
      query: (text, values = []) => this.query(text, [...values]),
      connect: () => this.listeners.connect(),
      end: () => this.close(),
      // The pools report their own errors.
      on: () => pool,
      removeAllListeners: () => pool,
    };
    const connection = new PostgresConnection(pool);
    // Its own check would open a connection, and remember a failure for ever.
    connection.waitUntilReady = () => this.schema.then(() => {});
    return new PostgresQueueBackend(connection, name, { ...options, connection: pool });
  };

  async close(): Promise<void> {
    await Promise.all([this.statements.end(), this.listeners.end()]);
  }

  private async query(text: string, values: unknown[]): Promise<pg.QueryResult> {
    const schema = await this.schema;
    // It has no pooler, and there a transaction would block everyone.
    if (this.embedded) return this.statements.query(text, values);
    // A pooler keeps a setting only for a transaction. The three are sent together, and take one round trip.
    const [, result] = await this.borrow((client) =>
      Promise.all([
        client.query(
          `BEGIN; SET LOCAL search_path = ${schema}; SET LOCAL idle_in_transaction_session_timeout = '10s'`,
        ),
        client.query(text, values),
        client.query('COMMIT'),
      ]),
    );
    return result;
  }

  private async borrow<Result>(use: (client: pg.PoolClient) => Promise<Result>): Promise<Result> {
    const client = await this.statements.connect();
    try {
      const result = await use(client);
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }
}
