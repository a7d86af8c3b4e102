import { expect, it } from '@jest/globals';
import { SessionCookie } from './session-cookie.js';

it.each([
  [null, false, 'nertz', '/v1/session', false],
  ['http://club.example/cards', false, 'nertz', '/cards/v1/session', false],
  [null, true, '__Host-nertz', '/', true],
  ['https://club.example', false, '__Host-nertz', '/', true],
  ['https://club.example/cards', false, '__Secure-nertz', '/cards/v1/session', true],
])('at %s, behind TLS %s, is %s for %s', (publicUrl, overTls, name, path, secure) => {
  const cookie = new SessionCookie({ publicUrl });
  const calls = [];
  const note = (...call) => calls.push(call);
  const response = { req: { secure: overTls }, cookie: note, clearCookie: note };
  cookie.write(response, 'nz_a');
  cookie.clear(response);
  expect(calls).toMatchObject([
    [name, 'nz_a', { path, secure }],
    [name, { path, secure }],
  ]);
  const read = (header) => cookie.read({ secure: overTls, headers: { cookie: header } });
  expect(read(`a=1; ${name}=nz_a; x${name}=nz_b`)).toBe('nz_a');
  expect([read(`${name}=nz_b; ${name}=nz_a`), read(`${name}=`), read()]).toEqual([null, null, null]);
});
