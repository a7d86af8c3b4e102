import type { IncomingMessage } from 'node:http';
import type { Request } from 'express';
import ipaddr from 'ipaddr.js';
import proxyAddr from 'proxy-addr';

/** Whether the party at `address`, `hop` steps from this gateway, may say whom it speaks for. */
export type Trust = (address: string, hop: number) => boolean;

/** Some proxies add the client's port. */
const withoutPort = (text: string): string => text.replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, '$1$3');

/** Whom a request counts against: its IPv4 address or its IPv6 /64, since one household has a whole /64. */
export function clientAddress(request: IncomingMessage, trust: Trust): string {
  // A connection that is already closed has no address.
  const text = proxyAddr
    .all(request, trust)
    .map((each: string | undefined) => withoutPort(each ?? ''))
    .findLast((each) => ipaddr.isValid(each));
  if (text === undefined) return 'unknown';
  const address = ipaddr.process(text);
  if (address instanceof ipaddr.IPv4) return address.toString();
  return `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0]).toString()}/64`;
}

/** `clientAddress`, with the trust that the request's app was given. */
export const addressOf = (request: Request): string =>
  clientAddress(request, request.app.get('trust proxy') as Trust);
