import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

const isWildcard = (host: string): boolean => host === '0.0.0.0' || host === '::';

const urlOf = (host: string, port: number): string => `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;

/** This machine's IPv4 address on its network; one from a home router's range if it has several. */
function networkAddress(): string | undefined {
  const addresses = Object.values(networkInterfaces())
    .flatMap((entries) => entries ?? [])
    .flatMap(({ family, internal, address }) => (family === 'IPv4' && !internal ? [address] : []));
  return addresses.find((address) => address.startsWith('192.168.')) ?? addresses[0];
}

/** Where this machine reaches a server that listens on `host`. */
export const localUrl = (host: string, port: number): string =>
  urlOf(isWildcard(host) ? '127.0.0.1' : host, port);

/** Where other machines reach it. */
export const networkUrl = (host: string, port: number): string =>
  urlOf(isWildcard(host) ? (networkAddress() ?? '127.0.0.1') : host, port);
