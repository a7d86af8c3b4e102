import { beforeAll, describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { playLive } from '#nertz/bots';
import { NertzClient } from '#nertz/client';
import { fold } from '#nertz/domain';
import { analyticsSchema, handPageSchema, handRowSchema } from '#nertz/protocol';
import { type Account, eventsOf, type Played, useArchive } from './analytics-archive.js';
import { caughtUp } from './caught-up.js';
import { useServer } from './server.js';

const server = useServer();
const archive = useArchive(server);

const HOSTILE = ['=1+1,"x";@y', '-2+3', '@SUM(A1)', '+cmd', '＝1', '李 🃏'];
const GUARDED = [`'=1+1,"x";'@y`, "'-2+3", "'@SUM(A1)", "'+cmd", "'＝1"];
let ada: Account, bo: Account, hostile: Account[];
let monday: Played, sunday: Played, nextWeek: Played, seeded: Played, crowd: Played;

beforeAll(async () => {
  [ada, bo, ...hostile] = await Promise.all(['Ada', 'Bo', ...HOSTILE].map((name) => server.signUp(name)));
  monday = await archive.add([ada, bo], '2026-03-02T00:00Z', { visibility: 'public', tags: ['league'] });
  sunday = await archive.add([ada, 'easy', 'easy'], '2026-03-08T23:59Z', { preset: 'quick' });
  nextWeek = await archive.add([bo, ada, 'easy'], '2026-03-09T01:00Z');
  seeded = await archive.add([ada, 'easy'], '2026-04-01', { seeded: true, visibility: 'public' });
  crowd = await archive.add([...hostile, 'easy', 'easy'], '2026-04-02', {
    rules: { maxHands: 1 },
    tags: ['Été', 'a";=1'],
  });
  await archive.release();
});

const analytics = async (who: Account, query = {}) =>
  analyticsSchema.parse(
    (await server.http.get(`/v1/players/${who.id}/analytics`).query(query).expect(200)).body,
  );
const csvOf = (text: string): Record<string, string>[] => parse(text, { columns: true, bom: true });
const linesOf = async (response: Response) =>
  (await response.text())
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** The totals of the contract, counted straight from the logs. */
function counted({ id }: Account, ...matches: Played[]) {
  const totals = {
    matches: 0,
    wins: 0,
    hands: 0,
    points: 0,
    cardsPlayed: 0,
    calls: 0,
    racesWon: 0,
    racesLost: 0,
  };
  for (const match of matches) {
    const own = (event: object) => 'playerId' in event && event.playerId === id;
    const seat = eventsOf('MatchStarted', match)[0].seats.findIndex(({ players }) => players[0].id === id);
    totals.matches++;
    totals.wins += Number(eventsOf('MatchEnded', match)[0].winners.includes(seat));
    totals.hands += eventsOf('HandEnded', match).length;
    totals.points += eventsOf('MatchEnded', match)[0].totals[seat];
    totals.cardsPlayed += eventsOf('CardPlayed', match).filter(own).length;
    totals.calls += eventsOf('NertzCalled', match).filter(own).length;
    totals.racesLost += eventsOf('RaceLost', match).filter(own).length;
    totals.racesWon += eventsOf('RaceLost', match).filter(({ winnerSeq }) =>
      own(match.log[winnerSeq - 1]),
    ).length;
  }
  return totals;
}

describe('analytics', () => {
  it('agree with the replay of a live match as soon as it has ended', async () => {
    const client = new NertzClient({ url: server.url });
    const me = await client.signUp({ name: 'Live' });
    const { id } = await client.createMatch({
      rules: { maxHands: 2, countdownMs: 0, nertzPileSize: 3, turnCount: 1, maxLagMs: 0 },
      seats: [{ kind: 'me' }, { kind: 'bot', level: 'hard', paceMs: 0 }],
    });
    const table = await client.join(id);
    await playLive(table, { playerId: me.id, level: 'hard', paceMs: 0 });
    const { totals, pending } = await caughtUp(() => client.getAnalytics());
    table.close();
    expect(pending).toBe(0);
    expect(totals).toMatchObject(
      counted(me, { id, log: (await client.getReplay(id)).events as Played['log'] }),
    );
  });

  it('are zeros and nulls for a player whose only match never started', async () => {
    const [host, guest] = [await server.signUp(), await server.signUp()];
    const { id } = await server.createMatch(host, {
      seats: [{ kind: 'me' }, { kind: 'player', playerId: guest.id }],
    });
    await server.as(host).post(`/v1/matches/${id}/end`).expect(200);
    for (const who of [host, guest]) {
      const { totals, ...rest } = await caughtUp(() => analytics(who, { groupBy: 'day' }));
      expect(new Set(Object.values(totals))).toEqual(new Set([0, null]));
      expect(rest).toMatchObject({ pending: 0, groups: [], habit: null, recent: { totals, matches: [] } });
    }
  });

  it('follow each filter', async () => {
    const cases: [object, Played[]][] = [
      [{}, [monday, sunday, nextWeek]],
      [{ seeded: true }, [monday, sunday, nextWeek, seeded]],
      [{ from: '2026-03-08' }, [sunday, nextWeek]],
      [{ to: '2026-03-08' }, [monday, sunday]],
      [{ seats: 3 }, [sunday, nextWeek]],
      [{ preset: 'quick' }, [sunday]],
      [{ opponent: bo.id }, [monday, nextWeek]],
      [{ opponent: 'easy', playerId: bo.id }, [nextWeek]],
      [{ rivals: 'human' }, [monday, nextWeek]],
      [{ rivals: 'bot' }, [sunday]],
      [{ tag: 'league', status: 'finished' }, [monday]],
      [{ hostId: bo.id }, [nextWeek]],
      [{ rated: false, seeded: true }, [seeded]],
    ];
    for (const [query, matches] of cases) {
      expect({ query, ...(await analytics(ada, query)).totals }).toMatchObject({
        query,
        ...counted(ada, ...matches),
      });
    }
  });

  it('narrow the list of matches by the same rivals', async () => {
    const listed = async (query) =>
      (
        await server
          .as(ada)
          .get('/v1/matches')
          .query({ playerId: 'me', ...query })
          .expect(200)
      ).body.items.map(({ id }) => id);
    expect(await listed({ rivals: 'human' })).toEqual([nextWeek.id, monday.id]);
    expect(await listed({ rivals: 'bot' })).toEqual([seeded.id, sunday.id]);
    expect(await listed({ opponent: bo.id, seats: 2 })).toEqual([monday.id]);
    expect(await listed({ opponent: 'me' })).toEqual([]);
  });

  it('say which recent matches were practice', async () => {
    const { recent } = await analytics(ada, { seeded: true });
    expect(recent.matches.filter((match) => match.seeded)).toMatchObject([{ matchId: seeded.id }]);
  });

  it.each([
    ['day', ['2026-03-02', '2026-03-08', '2026-03-09'], [1, 1, 1]],
    ['week', ['2026-03-02', '2026-03-09'], [2, 1]],
    ['month', ['2026-03-01'], [3]],
    ['seats', ['2', '3'], [1, 2]],
    ['preset', ['quick', 'standard'], [1, 2]],
  ])('group by %s', async (groupBy, keys, matches) => {
    const { groups, totals } = await analytics(ada, { groupBy });
    expect(groups).toMatchObject(keys.map((key, index) => ({ key, matches: matches[index] })));
    expect(groups.reduce((sum, { actions }) => sum + actions, 0)).toBe(totals.actions);
  });

  it("group by match, and give an unlisted match's id only to those who were in it", async () => {
    const path = `/v1/players/${ada.id}/analytics?groupBy=match`;
    const matches = [monday, sunday, nextWeek];
    const own = analyticsSchema.parse((await server.as(ada).get(path).expect(200)).body);
    expect(own.groups).toMatchObject(
      matches.map((match) => ({
        key: match.id,
        matchId: match.id,
        createdAt: match.log[0].at,
        ...counted(ada, match),
      })),
    );
    expect((await server.as(bo).get(path)).body.groups).toMatchObject([
      { key: monday.id, label: '2026-03-02T00:00:00.000Z' },
      { key: 'unlisted-1', matchId: null, ...counted(ada, sunday) },
      { key: nextWeek.id },
    ]);
    const { text } = await server.http.get(`${path}&format=csv`).expect(200);
    expect(csvOf(text).map(({ key }) => key)).toEqual([monday.id, 'unlisted-1', 'unlisted-2']);
    expect(matches.filter(({ id }) => text.includes(id))).toEqual([monday]);
    const earlier = await analytics(ada, { groupBy: 'match', to: sunday.log[0].at - 1 });
    expect(earlier.groups.map(({ key }) => key)).toEqual([monday.id]);
  });

  it('go head to head', async () => {
    const [first, second] = eventsOf('MatchEnded', monday, nextWeek).map(({ totals }) => totals);
    const leads = [first[0] - first[1], second[1] - second[0]];
    const { groups } = await analytics(ada, { groupBy: 'opponent' });
    expect(groups.map(({ label, kind }) => `${label}: ${kind}`).sort()).toEqual(['Bo: human', 'easy: bot']);
    expect(groups.find(({ key }) => key === bo.id)).toMatchObject({
      ...counted(ada, monday, nextWeek),
      ahead: leads.filter((lead) => lead > 0).length,
      behind: leads.filter((lead) => lead < 0).length,
    });
  });

  it("show recent form, and an unlisted match's id only to those who were in it", async () => {
    const idsFor = async (http: typeof server.http) =>
      (await http.get(`/v1/players/${ada.id}/analytics`)).body.recent.matches.map(({ matchId }) => matchId);
    expect(await idsFor(server.http)).toEqual([null, null, monday.id]);
    expect(await idsFor(server.as(bo))).toEqual([nextWeek.id, null, monday.id]);
    expect(await idsFor(server.as(ada))).toEqual([nextWeek.id, sunday.id, monday.id]);
  });

  it('keep names as text in CSV', async () => {
    const path = `/v1/players/${hostile[5].id}/analytics`;
    const { text } = await server.http
      .get(`${path}?groupBy=opponent&format=csv`)
      .expect('Content-Type', /^text\/csv/);
    expect(
      csvOf(text)
        .map(({ label }) => label)
        .sort(),
    ).toEqual([...GUARDED, 'easy'].sort());
    const whole = await server.http.get(path).accept('text/csv');
    expect(csvOf(whole.text)).toMatchObject([{ key: 'all', label: '李 🃏', matches: '1', ahead: '' }]);
  });
});

describe('exports', () => {
  const rowsIn = (match: Played) => eventsOf('HandEnded', match).flatMap(({ scores }) => scores);

  it('page through the same rows that they stream, newest match first', async () => {
    const client = new NertzClient({ url: server.url, token: ada.token });
    const paged = [];
    let cursor: string | undefined;
    do {
      const page = handPageSchema.parse(await client.listHands({ limit: 5, cursor }));
      paged.push(...page.items);
      cursor = page.nextCursor ?? undefined;
    } while (cursor !== undefined);
    const scores = [seeded, nextWeek, sunday, monday].flatMap(rowsIn);
    expect(paged).toMatchObject(
      scores.map(({ points, played, total }) => ({ points, cardsPlayed: played, total })),
    );
    const stream = await client.fetch('GET', '/v1/hands?format=ndjson');
    expect(stream.headers.get('content-encoding')).toBe('gzip');
    expect(await linesOf(stream)).toEqual(paged);
    const own = await linesOf(await client.fetch('GET', `/v1/hands?format=ndjson&playerId=${bo.id}&limit=2`));
    expect(own).toEqual(paged.filter(({ playerId }) => playerId === bo.id).slice(0, 2));
  });

  it("give each seat's rank and lead in the hand, also when one player's rows are asked for", async () => {
    const client = new NertzClient({ url: server.url, token: ada.token });
    const { items } = await client.listHands({ matchId: nextWeek.id, playerId: ada.id });
    expect(items).toMatchObject(
      eventsOf('HandEnded', nextWeek).map(({ scores }) => {
        const [first, own, third] = scores.map(({ points }) => points);
        return { lead: own - (first + third) / 2, handRank: 1 + Number(first > own) + Number(third > own) };
      }),
    );
  });

  it('give the origin, the tags and the rating before the match', async () => {
    const client = new NertzClient({ url: server.url, token: ada.token });
    const { items } = await client.listHands({ playerId: ada.id, to: '2026-04-30', limit: 200 });
    const history = (await client.getRatingHistory(ada.id)).items;
    expect(history.length).toBeGreaterThan(1);
    for (const { matchId, rating, change } of history)
      expect(items.find((row) => row.matchId === matchId).ratingBefore).toBe(rating - change);
    expect(items[0]).toMatchObject({ matchId: seeded.id, ratingBefore: null, tags: [] });
    expect(items.at(-1)).toMatchObject({ origin: 'host', originId: null, tags: ['league'] });
  });

  it('list only public matches to a stranger', async () => {
    const idsOf = async (query: object) => [
      ...new Set((await server.http.get('/v1/hands').query(query)).body.items.map(({ matchId }) => matchId)),
    ];
    expect(await idsOf({ playerId: ada.id })).toEqual([seeded.id, monday.id]);
    expect(await idsOf({ seeded: false })).toEqual([monday.id]);
    expect(await idsOf({ rivals: 'bot' })).toEqual([seeded.id]);
  });

  it('keep names as text and negative scores as numbers in CSV', async () => {
    const { text } = await server.http
      .get(`/v1/hands?format=csv&matchId=${crowd.id}`)
      .set('Accept-Encoding', 'identity');
    const rows = csvOf(text);
    expect(Object.keys(rows[0])).toEqual(Object.keys(handRowSchema.shape));
    expect(rows.slice(0, 6).map(({ name }) => name)).toEqual([...GUARDED, '李 🃏']);
    expect(rows.map(({ points }) => points)).toEqual(rowsIn(crowd).map(({ points }) => String(points)));
    expect(JSON.parse(rows[0].tags)).toEqual(['Été', `a";'=1`]);
    expect(rows.some(({ points }) => points.startsWith('-'))).toBe(true);
  });

  it('give a header even for no rows', async () => {
    const { text } = await server.http.get('/v1/hands?format=csv&tag=none').expect(200);
    expect(parse(text, { bom: true })).toEqual([Object.keys(handRowSchema.shape)]);
  });

  it('stream whole replays, one a line', async () => {
    const logsOf = async (query: string, token?: string) =>
      (
        await linesOf(await new NertzClient({ url: server.url, token }).fetch('GET', `/v1/replays?${query}`))
      ).map(({ events }) => events);
    expect(await logsOf('')).toEqual([seeded.log, monday.log]);
    expect(await logsOf('to=2026-03-31&limit=2', ada.token)).toEqual([nextWeek.log, sunday.log]);
    expect(await logsOf('tag=none')).toEqual([]);
  });
});

it('gives the view of any hand as a fold of the whole log does', async () => {
  const long = [monday, sunday, nextWeek, seeded].find((match) => eventsOf('HandEnded', match).length > 1);
  const seqs = eventsOf('HandEnded', long).flatMap(({ seq }) => [seq - 20, seq, seq + 1]);
  for (const seq of [1, ...seqs, ...eventsOf('HandDealt', long).map((dealt) => dealt.seq)]) {
    const { view } = fold(long.log.slice(0, seq));
    await server.http.get(`/v1/matches/${long.id}/view?seq=${seq}`).expect(200, view);
  }
});

it.each([
  ['/v1/players/me/analytics', 401, undefined],
  ['/v1/players/nobody/analytics', 404, undefined],
  ['/v1/players/ID/analytics?groupBy=year', 400, 'groupBy'],
  ['/v1/players/ID/analytics?opponent=%00', 400, 'opponent'],
  ['/v1/players/ID/analytics?form=2026-01-01', 400, 'form'],
  ['/v1/players/ID/ratings?cursor=x', 400, 'cursor'],
  ['/v1/leaderboard?cursor=x', 400, 'cursor'],
  ['/v1/hands?limit=201', 400, 'limit'],
  ['/v1/hands?format=csv&cursor=x', 400, 'cursor'],
  ['/v1/replays?from=yesterday', 400, 'from'],
  ['/v1/replays?format=csv', 400, 'format'],
])('refuses %s', async (path, status, field) => {
  const response = await server.http.get(path.replace('ID', ada.id)).expect(status);
  expect([response.type, response.body.field]).toEqual(['application/problem+json', field]);
});
