import { existsSync } from 'node:fs';
import * as library from '@nertz/client';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { TEST_DATABASE_URL } from '../e2e/backend.js';
import { runNertz } from '../e2e/process.js';
import { eventually, type TestServer } from '../e2e/server.js';
import { changesIn, shortfalls } from './answers.js';
import { ask } from './ask.js';
import { CORRECTIONS } from './corrections.js';
import { restoredDump, restoredFolder, serveFrozen } from './frozen-server.js';
import { playOut } from './play.js';
import { RELEASES } from './releases.js';

/** Derived data may still be being built again after an upgrade, so this waits for it. */
async function expectFrozenAnswers(release, { url }: TestServer) {
  const frozen = release.json('answers.json.gz');
  const corrections = CORRECTIONS.filter(({ releases }) => releases.includes(release.number));
  await eventually(async () => {
    const todays = await Promise.all(frozen.map((question) => ask(url, question, release.players)));
    expect(shortfalls(frozen, todays, corrections)).toEqual([]);
  });
}

async function expectSound({ url }: TestServer, ...ids: string[]) {
  const { code, stdout, stderr } = await runNertz(['verify', ...ids.map((id) => `${url}/v1/matches/${id}`)]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  for (const id of ids) expect(stdout).toContain(`match ${id}: sound: `);
}

describe.each(RELEASES)('the database of release $number', (release) => {
  const { matches, players } = release;
  const hangUp = new Set<() => void>();
  let server: TestServer;
  const clientOf = (name: string) => new library.NertzClient({ url: server.url, token: players[name].token });

  async function join(id: string, ...names: string[]) {
    const tables = await Promise.all(names.map((name) => clientOf(name).join(id)));
    for (const table of tables) hangUp.add(() => table.close());
    return tables;
  }

  beforeAll(async () => {
    server = await serveFrozen(release, await restoredDump(release));
  });
  afterEach(() => hangUp.forEach((close) => close()));
  afterAll(() => server.stop());

  // The first four leave the answers as they are. The others change them.
  it('gives every answer that the release gave', () => expectFrozenAnswers(release, server));

  it('gives each match that was over its results, and a place in the feed', async () => {
    const client = clientOf('ada');
    const { items } = await client.listResults();
    expect(items.map(({ id }) => id)).toEqual(expect.arrayContaining([matches.finished, matches.resigned]));
    const { results, winners } = await client.getMatch(matches.finished);
    expect(results.map(({ outcome }) => outcome)).toEqual(
      results.map(({ seat }) => (winners.includes(seat) ? 'won' : 'lost')),
    );
    expect(results.length).toBeGreaterThan(1);
    expect((await client.getMatch(matches.resigned)).results.map(({ outcome }) => outcome)).toContain(
      'gave_up',
    );
    await eventually(async () =>
      expect(await server.backend.query("SELECT id FROM matches WHERE summary -> 'results' IS NULL")).toEqual(
        [],
      ),
    );
  });

  it('gives them again after a rebuild from the log', async () => {
    expect(await runNertz(['rebuild'], server.backend.env)).toMatchObject({ code: 0 });
    await expectFrozenAnswers(release, server);
  });

  it('gives them again, ratings too, when a rule is newer than every match', async () => {
    const without = (column) => `${column} = (${column}::jsonb #- '{rules,autoCall}')::json`;
    await server.backend.query(`
      UPDATE events SET ${without('body')}; UPDATE archived_events SET ${without('body')};
      UPDATE matches SET ${without('summary')};
      DELETE FROM replays; DELETE FROM rating_history; DELETE FROM ratings`);
    expect(await runNertz(['rebuild'], server.backend.env)).toMatchObject({ code: 0 });
    await expectFrozenAnswers(release, server);
    await expectSound(server, matches.finished, ...(matches.erased ? [matches.erased] : []));
  });

  it('plays its paused match to the end, from the same cards', async () => {
    const host = clientOf('ada');
    const { seq, seats, foundations } = await host.getView(matches.paused);
    const tables = await join(matches.paused, 'ada', 'zoe', 'robot');
    const cardsOf = (all) => all.map(({ nertz, work, stock, waste }) => ({ nertz, work, stock, waste }));
    expect(tables[0].view).toMatchObject({ status: 'paused', foundations, seats: cardsOf(seats) });

    await host.resumeMatch(matches.paused);
    expect(await playOut(library, tables)).toMatchObject({ status: 'finished', hand: 2 });
    await expectSound(server, matches.paused);
    const { events } = await host.getReplay(matches.paused);
    const saved = release.json('replays/unfinished.json').events;
    expect([...changesIn(saved, events.slice(0, saved.length))]).toEqual([]);
    expect(events.slice(seq).map(({ type }) => type)).toEqual(
      expect.arrayContaining(['MatchResumed', 'HandEnded', 'MatchEnded']),
    );
    await eventually(async () => {
      const { totals } = await host.getAnalytics('me', {
        hostId: 'me',
        seeded: true,
        rated: false,
        status: 'finished',
      });
      expect(totals).toMatchObject({ matches: 1, hands: 2 });
    });
  });

  it('seats a guest in its lobby by the invite code, and plays that match', async () => {
    const guest = clientOf('zoe');
    const { code } = await guest.getMatch(matches.lobby);
    expect(await guest.takeSeat(code)).toMatchObject({ matchId: matches.lobby, seat: 1 });
    expect(await playOut(library, await join(matches.lobby, 'ada', 'zoe'))).toMatchObject({
      status: 'finished',
    });
    await expectSound(server, matches.lobby);
  });
});

// Only a change of PGlite or of the folder's layout can break these, so they run in CI alone, and once.
const describeInCi = process.env.NERTZ_TEST_ALL && !TEST_DATABASE_URL ? describe : describe.skip;
const withFolder = RELEASES.filter(({ path }) => existsSync(path('data-folder.br')));

describeInCi.each(withFolder)('the data folder of release $number', (release) => {
  let server: TestServer;
  beforeAll(async () => {
    server = await serveFrozen(release, await restoredFolder(release));
  });
  afterAll(() => server.stop());

  it('gives every answer that the release gave', () => expectFrozenAnswers(release, server));

  it('abandons its waiting matches when it is opened a year later, and they verify', async () => {
    await server.kill();
    server = await serveFrozen(release, server.backend, release.stoppedAt + 365 * 24 * 60 * 60 * 1000);
    const ids = [release.matches.paused, release.matches.lobby];
    const client = new library.NertzClient({ url: server.url });
    for (const id of ids)
      await eventually(async () => expect((await client.getMatch(id)).status).toBe('abandoned'));
    await expectSound(server, ...ids);
  });
});
