import type { Refusal } from '@nertz/domain';
import type { ClientMessages, ServerMessages } from '@nertz/protocol';
import { io, type Socket } from 'socket.io-client';
import type { Endpoint } from './http.js';

export type NertzSocket = Socket<ServerMessages, ClientMessages>;

export const ANSWER_TIMEOUT_MS = 10_000;

export const isPassing = ({ code }: Refusal): boolean => code === 'unavailable' || code === 'rate_limited';

/**
 * One attempt at a connection. Each has a new socket, so socket.io never holds a packet to send later on its own.
 * @param onEnd May be called more than once. It has a refusal if the server turned the handshake down.
 */
export function openSocket(
  { url, token }: Endpoint,
  query: Record<string, string>,
  onEnd: (message: string, refusal?: Refusal) => void,
): NertzSocket {
  const { origin, pathname } = new URL(`${url}/socket.io`);
  const socket: NertzSocket = io(origin, {
    path: pathname,
    transports: ['websocket'],
    auth: { token },
    query,
    forceNew: true,
    reconnection: false,
  });
  socket.on('connect_error', ({ data }: Error & { data?: Refusal }) =>
    data?.code === undefined ? onEnd(`No answer from ${url}.`) : onEnd(data.message, data),
  );
  const lost = (): void => onEnd(`The connection to ${url} was lost.`);
  socket.on('disconnect', lost);
  // socket.io itself says nothing of a link that breaks between the upgrade and the first packet.
  // A refused handshake also closes the engine, just before its `connect_error`, which must come first.
  socket.io.engine.on('close', () => queueMicrotask(lost));
  return socket;
}
