import { expect, it } from '@jest/globals';
import { ServerController } from './server.controller.js';

it.each([
  [{ lan: false, publicUrl: null }, null],
  [{ lan: true, publicUrl: null }, 'http://192.168.1.20:4123'],
  [{ lan: true, publicUrl: 'https://cards.example' }, 'https://cards.example'],
])('with %j, points invites to %s', async (settings, publicUrl) => {
  const controller = new ServerController(
    { version: '1.2.3', host: '192.168.1.20', port: 0, signUpCode: null, ...settings },
    { now: () => ({}) },
  );
  expect(await controller.describe({ socket: { localPort: 4123 } })).toEqual({
    version: '1.2.3',
    publicUrl,
    needsSignUpCode: false,
  });
});
