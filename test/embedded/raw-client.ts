import { connect } from 'node:net';
import { join } from 'node:path';
import { int32, message, MessageReader, typeOf } from '../../libs/embedded/src/wire.js';
import { until } from './clients.js';

export const SYNC = message('S');
export const FLUSH = message('H');

/** Parse, Bind and Execute for a statement without parameters. */
export const statement = (sql: string) => [
  message('P', '', sql, Buffer.alloc(2)),
  message('B', '', '', Buffer.alloc(6)),
  message('E', '', int32(0)),
];

export const openSocket = (url: string) =>
  connect(join(decodeURIComponent(new URL(url).hostname), '.s.PGSQL.5432'));

/** A logged-in client that can stop anywhere in the protocol, as no driver will. */
export async function rawClient(url: string) {
  const socket = openSocket(url);
  const reader = new MessageReader();
  let types = '';
  socket.on('data', (chunk) => {
    reader.push(chunk);
    for (let reply = reader.next(); reply; reply = reader.next()) types += typeOf(reply);
  });
  /** Sends messages, and returns the types of the replies once one of type `last` has come. */
  const ask = async (messages: Buffer[], last: string) => {
    types = '';
    socket.write(Buffer.concat(messages));
    await until(() => types.includes(last));
    return types;
  };
  await ask([message('\0', int32(0x30000), 'user', 'postgres', '').subarray(1)], 'Z');
  return { socket, ask };
}
