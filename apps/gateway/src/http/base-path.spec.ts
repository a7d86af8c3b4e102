import { expect, it } from '@jest/globals';
import { basePathOf, withoutBasePath } from './base-path.js';

it.each([
  [null, '/v1/server', '/v1/server'],
  ['https://club.example', '/v1/server', '/v1/server'],
  ['https://club.example/nertz', '/nertz/v1/server?a=1', '/v1/server?a=1'],
  ['https://club.example/nertz', '/v1/server', '/v1/server'],
  ['https://club.example/nertz', '/nertz', '/'],
  ['https://club.example/nertz', '/nertz?from=chat', '/?from=chat'],
  ['https://club.example/nertz', '/nertz/METRICS', '/nertz/METRICS'],
  ['https://club.example/games/für uns/', '/games/f%C3%BCr%20uns/account', '/account'],
  ['https://club.example/he', '/healthz', '/healthz'],
  ['https://club.example/v1', '/v1/server', '/v1/server'],
])('at %s, routes %s as %s', (publicUrl, url, routed) => {
  expect(withoutBasePath(url, basePathOf(publicUrl))).toBe(routed);
});
