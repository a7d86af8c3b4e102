import { expect, it } from '@jest/globals';
import { withScheme } from './with-scheme.js';

it.each([
  ['localhost', 'http://'],
  ['localhost:3000', 'http://'],
  ['192.168.1.20', 'http://'],
  ['[::1]:3000', 'http://'],
  ['den.local/nertz', 'http://'],
  ['nertz.example.org:3000', 'http://'],
  ['nertz.example.org:80', 'http://'],
  ['nertz.example.org', 'https://'],
  ['den:443', 'https://'],
  ['http://nertz.example.org', ''],
  ['ftp://localhost', ''],
  ['http:/localhost', ''],
  ['/v1', ''],
  ['no such', ''],
  ['', ''],
])('puts before %j: %j', (address, scheme) => {
  expect(withScheme(address)).toBe(scheme + address);
});
