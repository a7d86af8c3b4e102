import type { Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import AsyncLock from 'async-lock';
import { COPIER, URGENT } from './application-names.js';
import { StatementError, type Backend } from './backend.js';
import { Channels } from './channels.js';
import { Connection } from './connection.js';
import { reasonOf } from './embedded-error.js';
import { FOLLOWED, startupSettings, switchSql, type Settings } from './settings.js';
import { Statements } from './statements.js';
import { bodyOf, message, stringsOf, takeString, typeOf } from './wire.js';

// PGlite cannot wait for COPY's rows, and would die of it. Outside a COPY, Postgres ignores this message.
const REFUSE_COPY = message('f', 'the embedded database does not support it');

interface Client {
  name: string | undefined;
  connection: Connection;
  settings: Settings;
  statements: Statements;
  channels: Channels;
}

/** Lends the one session to many clients, a transaction at a time, so that each seems to have its own. */
export class Bridge {
  private readonly clients = new Set<Client>();
  private readonly lock = new AsyncLock({ maxPending: Infinity });
  private applied: Settings = new Map();
  private channelsChanged = false;
  private closing = false;

  constructor(
    private readonly backend: Backend,
    private readonly greeting: Buffer,
    private readonly password: string | null,
    private readonly isDiskFull: () => boolean,
  ) {}

  get isBeingCopied(): boolean {
    return [...this.clients].some(({ name }) => name === COPIER);
  }

  /** Serves a socket until it closes. Rejects only if the session is no longer fit for use. */
  async serve(socket: Socket): Promise<void> {
    const connection = new Connection(socket);
    const parameters = await connection.logIn(this.password);
    if (!parameters) return;
    if (this.closing) return void connection.dismiss('57P03', 'the database is shutting down');
    const settings = startupSettings(parameters);
    const name = parameters.get('application_name');
    const client = { name, connection, settings, statements: new Statements(), channels: new Channels() };
    this.clients.add(client);
    connection.send([this.greeting]);
    for (;;) {
      const batch = await connection.nextBatch();
      if (!batch) break;
      await this.exclusively(() => this.lend(client, batch), name === URGENT);
    }
    this.clients.delete(client);
    const closes = client.statements.closeAll();
    if (closes.length > 0) await this.exclusively(() => this.backend.exchange([...closes, message('S')]));
  }

  /** Runs SQL between two clients' transactions, with the default settings. */
  async query(sql: string): Promise<string[]> {
    const rows = await this.exclusively(async () => {
      await this.apply(new Map());
      return this.backend.query(sql);
    });
    return rows ?? [];
  }

  /** Dismisses the clients, rolls back an open transaction and shuts Postgres down. */
  async close(): Promise<void> {
    this.closing = true;
    for (const { connection } of this.clients) connection.dismiss('57P01', 'the database is shutting down');
    await this.lock.acquire('session', async () => {
      // PGlite's close checkpoints too, but hides a failure.
      await this.backend.query('CHECKPOINT');
      await this.backend.close();
    });
  }

  private exclusively<T>(job: () => Promise<T>, urgent = false): Promise<T | undefined> {
    const run = async (): Promise<T | undefined> => {
      const result = this.closing ? undefined : await job();
      // Lets the sockets be read, so that an urgent client that has come meanwhile goes next.
      await setImmediate();
      return result;
    };
    return this.lock.acquire('session', run, { skipQueue: urgent });
  }

  /** The client owns the session until Postgres says that it is idle. */
  private async lend(client: Client, first: Buffer[]): Promise<void> {
    if (client.name !== COPIER && this.isDiskFull())
      return void client.connection.dismiss('53100', 'the disk of the data folder is full');
    try {
      await this.apply(client.settings);
    } catch (error) {
      if (!(error instanceof StatementError)) throw error;
      return void client.connection.dismiss('22023', error.message);
    }
    let batch: Buffer[] | null = first;
    while (batch && (await this.run(client, batch)) !== 'idle') batch = await client.connection.nextBatch();
    if (!batch) this.observe(client, [], await this.backend.rollBack());
    if (this.channelsChanged) await this.listenForAll();
  }

  private async apply(settings: Settings): Promise<void> {
    const sql = switchSql(this.applied, settings);
    if (sql === null) return;
    await this.backend.query(sql);
    this.applied = new Map(settings);
  }

  private async run(client: Client, batch: Buffer[]): Promise<'idle' | 'busy'> {
    let request: Buffer[];
    try {
      request = batch.flatMap((part) => {
        const renamed = client.statements.rename(part);
        return 'QE'.includes(typeOf(part)) ? [renamed, REFUSE_COPY] : [renamed];
      });
    } catch (error) {
      client.connection.dismiss('08P01', reasonOf(error));
      return 'busy';
    }
    const replies = await this.backend.exchange(request);
    this.observe(client, batch, replies);

    // PGlite adds a ReadyForQuery after an error in a pipeline, which a client would take for the end.
    const flushed = batch.some((part) => typeOf(part) === 'H');
    const ready = flushed ? undefined : replies.findLast((reply) => typeOf(reply) === 'Z');
    client.connection.send(replies.filter((reply) => reply === ready || !'ZAG'.includes(typeOf(reply))));
    return ready && bodyOf(ready).toString() === 'I' ? 'idle' : 'busy';
  }

  /** Keeps track of what a batch did to its client's share of the session, and routes notifications. */
  private observe(client: Client, batch: Buffer[], replies: Buffer[]): void {
    const bodies = (type: string): Buffer[] => replies.filter((reply) => typeOf(reply) === type).map(bodyOf);
    for (const [name = '', value = ''] of bodies('S').map(stringsOf)) {
      if (!FOLLOWED.has(name.toLowerCase())) continue;
      client.settings.set(name.toLowerCase(), value);
      this.applied.set(name.toLowerCase(), value);
    }
    const listens = bodies('C').filter((tag) => tag.includes('LISTEN')).length;
    if (listens > 0) {
      client.channels.note(batch, listens);
      this.channelsChanged = true;
    }
    for (const notification of bodies('A')) {
      const [channel] = takeString(notification.subarray(4));
      for (const { channels, connection } of this.clients) {
        if (channels.has(channel)) connection.send([message('A', notification)]);
      }
    }
  }

  /** One client's UNLISTEN must not deafen the others. */
  private async listenForAll(): Promise<void> {
    this.channelsChanged = false;
    await this.backend.query([...this.clients].map(({ channels }) => channels.listenSql()).join(''));
  }
}
