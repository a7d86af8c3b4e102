import { setTimeout } from 'node:timers/promises';
import pg from 'pg';

const open: pg.Client[] = [];

export async function connect(url: string, config: pg.ClientConfig = {}): Promise<pg.Client> {
  const client = new pg.Client({ connectionString: url, ...config });
  // Tests end servers under their clients. A query in flight still rejects.
  client.on('error', () => undefined);
  open.push(client);
  await client.connect();
  return client;
}

export async function closeClients(): Promise<void> {
  await Promise.all(open.splice(0).map((client) => client.end()));
}

/** The first column of a query's rows. */
export async function column(client: pg.Client, text: string, values?: unknown[]): Promise<unknown[]> {
  return (await client.query({ text, values, rowMode: 'array' })).rows.map(([first]) => first);
}

export async function until(condition: () => unknown): Promise<void> {
  while (!(await condition())) await setTimeout(10);
}
