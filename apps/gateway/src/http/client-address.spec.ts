import { expect, it } from '@jest/globals';
import proxyAddr from 'proxy-addr';
import { clientAddress } from './client-address.js';

it.each([
  ['an IPv4 client', '192.0.2.1', undefined, '192.0.2.1'],
  ['the same on a dual-stack port', '::ffff:192.0.2.1', undefined, '192.0.2.1'],
  ['an IPv6 client, by its /64', '2001:db8:1:2:3:4:5:6', undefined, '2001:db8:1:2::/64'],
  ['a link-local client', 'fe80::1%eth0', undefined, 'fe80::/64'],
  ['a client that claims to be a proxy', '192.0.2.1', '192.0.2.9', '192.0.2.1'],
  ['a client behind two proxies', '10.0.0.1', '192.0.2.1, 10.0.0.2', '192.0.2.1'],
  ['one that put its own claim first', '10.0.0.1', '192.0.2.9, 192.0.2.1', '192.0.2.1'],
  ['a proxy that adds the port', '10.0.0.1', '192.0.2.1:4711', '192.0.2.1'],
  ['the same in IPv6', '10.0.0.1', '[2001:db8::1]:4711', '2001:db8::/64'],
  ['a proxy that names no address', '10.0.0.1', 'hidden', '10.0.0.1'],
  ['a closed connection', undefined, '192.0.2.1', 'unknown'],
])('places %s', (_who, remoteAddress, forwarded, expected) => {
  const request = { socket: { remoteAddress }, headers: { 'x-forwarded-for': forwarded } };
  expect(clientAddress(request, proxyAddr.compile('10.0.0.0/8'))).toBe(expected);
});
