import { fileURLToPath, pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { runNertz } from '../e2e/process.js';
import { eventually, useServer } from '../e2e/server.js';
import { changesIn } from './answers.js';
import { Checkout } from './checkout.js';
import { playOut } from './play.js';
import { RELEASES } from './releases.js';
import { commandLosses, describeCommands } from './surface/commands.js';
import { describeExports, exportLosses } from './surface/exports.js';
import { openApiLosses, socketMessagesOf } from './surface/openapi.js';

const server = useServer();
let commands;
let exported;

beforeAll(async () => {
  const today = new Checkout(fileURLToPath(new URL('../..', import.meta.url)));
  commands = await describeCommands(today);
  exported = await describeExports(today);
});

describe.each(RELEASES)('a program written for release $number', ({ json, path }) => {
  it('finds every route, field and socket message', async () => {
    const { body } = await server.http.get('/openapi.json').expect(200);
    const frozen = json('openapi.json');
    expect([...socketMessagesOf(frozen).keys()]).toContain('command to server');
    expect([...openApiLosses(frozen, body)]).toEqual([]);
  });

  it('finds every export and type', () => {
    expect([...exportLosses(json('exports.json'), exported)]).toEqual([]);
  });

  it('finds every command, flag and setting', () => {
    expect([...commandLosses(json('commands.json'), commands)]).toEqual([]);
  });

  it("plays a whole match with that release's own client", async () => {
    const library = await import(pathToFileURL(path('client/index.js')).href);
    const [host, guest] = [0, 1].map(() => new library.NertzClient({ url: server.url }));
    const { id: hostId } = await host.signUp({ name: 'Ada' });
    await guest.signUp({ name: 'Ben' });
    const { id, code } = await host.createMatch({
      rules: { jokers: true, nertzPileSize: 3, maxHands: 2, countdownMs: 0, idleResetMs: 1000 },
      seats: [{ kind: 'me' }, { kind: 'open' }, { kind: 'bot', level: 'easy', paceMs: 50 }],
    });
    await guest.takeSeat(code);
    await expect(guest.startMatch(id)).rejects.toMatchObject({ code: 'not_host', status: 403 });

    const done = new AbortController();
    const join = (client, options = {}) => client.join(id, { ...options, signal: done.signal });
    try {
      const displaced = await join(host);
      const tables = [await join(host), await join(guest)];
      expect(await displaced.closed).toMatchObject({ reason: 'displaced' });
      // A round trip is known only once a probe has been answered, and told in a timing message.
      const timed = expect.objectContaining({ playerId: hostId, rttMs: expect.any(Number) });
      await eventually(() => expect(tables[0].snapshot().timing.players).toContainEqual(timed));

      const view = await playOut(library, tables);
      expect(view).toMatchObject({ status: 'finished', hand: 2 });
      expect([...changesIn(view, await host.getView(id, view.seq))]).toEqual([]);
      const { id: rematchId } = await host.rematch(id);
      await eventually(() => expect(tables[1].snapshot().rematchId).toBe(rematchId));
      await tables[1].leave();
    } finally {
      done.abort();
    }
    expect(await runNertz(['verify', `${server.url}/v1/matches/${id}`])).toMatchObject({ code: 0 });
    await eventually(async () =>
      expect((await host.getAnalytics()).totals).toMatchObject({ matches: 1, hands: 2 }),
    );
  });
});
