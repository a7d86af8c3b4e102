import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { NertzClient } from '#nertz/client';
import { GRACE_MS } from '#nertz/domain';
import { scripted } from '../analysis/script.js';
import { controlsOf, host, seat, seatPlan, type Step } from '../domain/scene.js';
import { type Account, useArchive } from './analytics-archive.js';
import { caughtUp } from './caught-up.js';
import { dealt, joined, PlainClient } from './plain-client.js';
import { eventually, useServer } from './server.js';

const server = useServer();
const archive = useArchive(server);

const clientOf = ({ token }: Account) => new NertzClient({ url: server.url, token });
const signUp = (count: number) =>
  Promise.all(Array.from({ length: count }, (_, index) => server.signUp(`Player ${index}`)));
const OPEN_TABLE = { visibility: 'public', seats: [{ kind: 'me' }, { kind: 'open' }, { kind: 'open' }] };
const winsHand = [seat(1).turns(), seat(0).plays('AH'), seat(0).calls()];

/** Stores a scripted public match that began `agoMs` ago, in which these players are `p0`, `p1` and so on. */
async function store(players: Account[], { agoMs = 60_000, ...plan }, ...steps: Step[]) {
  const whole = { matchId: randomUUID(), visibility: 'public', deal: [{ nertz: 'AH' }], ...plan };
  const began = Date.now() - agoMs;
  const log = JSON.parse(JSON.stringify(scripted(whole, ...steps)), (key, value) => {
    if (typeof value === 'number' && /^at$|At$/.test(key)) return began + value;
    return value === 'host' && key === 'hostId'
      ? players.at(-1).id
      : /^p\d$/.test(value) && typeof value === 'string'
        ? players[value[1]].id
        : value;
  });
  return (await archive.store(log)).id;
}

it('shows one outcome and one change of rating everywhere, when a host ends a match while ahead', async () => {
  const players = await signUp(2);
  const id = await store(
    players,
    { hostId: 'p0', tags: ['one-outcome'] },
    ...winsHand,
    controlsOf('p0').ends(),
  );
  const anyone = new NertzClient({ url: server.url });
  expect((await anyone.listMatches({ tag: 'one-outcome', ratings: true })).items[0].ratingChanges).toBeNull();
  await archive.release();
  const { results, winners, ratingChanges } = await anyone.getMatch(id, { ratings: true });
  expect(winners).toEqual([0]);
  expect(results).toMatchObject([
    { playerId: players[0].id, seat: 0, total: 1, lead: 3, rank: 2, outcome: 'gave_up' },
    { playerId: players[1].id, seat: 1, total: -2, lead: -3, rank: 1, outcome: 'won', unratedReason: null },
  ]);
  expect((await anyone.getReplay(id)).match.results).toEqual(results);
  expect((await anyone.listMatches({ tag: 'one-outcome', ratings: true })).items).toMatchObject([
    { results, ratingChanges },
  ]);
  expect((await anyone.listResults({ tag: 'one-outcome', ratings: true })).items).toMatchObject([
    { results, ratingChanges },
  ]);
  const csv = parse(await (await fetch(`${server.url}/v1/hands?matchId=${id}&format=csv`)).text(), {
    columns: true,
    bom: true,
  });
  for (const { playerId, outcome, rank, unratedReason } of results) {
    const { rating, change } = ratingChanges.find((each) => each.playerId === playerId);
    const won = outcome === 'won';
    expect(Math.sign(change)).toBe(won ? 1 : -1);
    const shown = { outcome, rank, unratedReason, ratingChange: change };
    expect(await anyone.getAnalytics(playerId)).toMatchObject({
      totals: { matches: 1, winRate: Number(won) },
      recent: { matches: [{ ...shown, won }] },
    });
    expect((await anyone.listHands({ playerId })).items).toMatchObject([shown]);
    expect(csv.find((row) => row.playerId === playerId)).toMatchObject({
      outcome,
      ratingChange: String(change),
    });
    expect((await anyone.getRatingHistory(playerId)).items).toMatchObject([{ matchId: id, change }]);
    expect((await anyone.getPlayer(playerId)).rating).toMatchObject({ rating, provisional: true });
  }
});

it('says what leaving will cost, charges just that, and pays nobody for a first hand that was given up', async () => {
  const players = await signUp(2);
  const id = await store(players, { hostId: 'p0' }, seat(1).turns());
  const [spare, cheat] = players.map(clientOf);
  const stakes = await spare.getStakes(id);
  expect(stakes).toMatchObject({ resign: { outcome: 'gave_up' }, end: { outcome: 'gave_up' } });
  expect((await cheat.getStakes(id)).end).toBeNull();
  await server.http.get(`/v1/matches/${id}/stakes`).expect(401);
  expect((await spare.endMatch(id)).results).toMatchObject([
    { outcome: 'gave_up' },
    { outcome: 'void', rank: null },
  ]);
  const { ratingChanges } = await caughtUp(() => spare.getMatch(id, { ratings: true }));
  expect(ratingChanges).toMatchObject([{ playerId: players[0].id, change: stakes.end.ratingChange }]);
  expect((await cheat.me()).rating).toBeNull();
  expect(await cheat.getAnalytics()).toMatchObject({
    totals: { matches: 0, winRate: null },
    recent: {
      matches: [],
      unranked: [{ outcome: 'void', ratingChange: null, unratedReason: 'No hand was finished.' }],
    },
  });
});

it('gives results to a summary from before there were any, unless its log is damaged', async () => {
  const players = await signUp(2);
  const end = () => store(players, { hostId: 'p0' }, ...winsHand, controlsOf('p0').ends());
  const [whole, damaged] = [await end(), await end()];
  await archive.release();
  const { results } = await clientOf(players[0]).getMatch(whole);
  await archive.source.query(
    "UPDATE matches SET summary = (summary::jsonb - 'results')::json WHERE id = ANY ($1)",
    [[whole, damaged]],
  );
  await archive.source.query('UPDATE archived_events SET version = 99 WHERE match_id = $1', [damaged]);
  const { items } = await clientOf(players[0]).listMatches({ hostId: players[0].id });
  expect(Object.fromEntries(items.map((match) => [match.id, match.results]))).toEqual({
    [whole]: results,
    [damaged]: [],
  });
});

it('keeps a match in the history of a player who was replaced', async () => {
  const players = await signUp(3);
  const replaced = [...winsHand, seat(0).drops(), host.setsSeat(0, seatPlan('easy')), host.ends()];
  const id = await store(players, { visibility: 'unlisted' }, ...replaced);
  const { items } = await clientOf(players[0]).listMatches({ playerId: players[0].id });
  expect(items).toMatchObject([{ id, results: [{ outcome: 'removed', rank: 1 }, {}] }]);
});

it('lists provisional ratings last: those of newcomers, and that of a script that calls itself human', async () => {
  const [regular, script, ...spares] = await signUp(7);
  const deal = [{ nertz: 'AH', work: 'KC | KS | QH | KD' }];
  const moves = (gapMs: number) =>
    Array.from({ length: 20 }, (_, move) => seat(0).moves('QH', move % 2, { at: gapMs * (move + 1) }));
  const wins = (gapMs: number) => [...moves(gapMs), ...winsHand, seat(0).agrees(), seat(1).agrees()];
  for (const spare of spares) {
    await store([script, spare], { hostId: 'p0', deal }, ...wins(80));
    await archive.release();
  }
  for (const spare of spares) {
    expect((await clientOf(regular).me()).rating?.provisional ?? true).toBe(true);
    await store([spare, regular], { hostId: 'p0', deal }, ...wins(700));
    await archive.release();
  }
  const leaders = [];
  for (let cursor; cursor !== null;) {
    const page = await clientOf(regular).getLeaderboard({ limit: 2, cursor });
    leaders.push(...page.items);
    cursor = page.nextCursor;
  }
  expect(leaders.slice(0, 2)).toMatchObject([
    { id: regular.id, rank: 1, provisional: false, matches: 5 },
    { id: script.id, rank: 2, provisional: true, matches: 5 },
  ]);
  expect(leaders[1].rating).toBeGreaterThan(leaders[0].rating);
  expect(leaders).toEqual((await clientOf(regular).getLeaderboard()).items);
  expect((await clientOf(script).me()).rating).toMatchObject({ rank: 2, provisional: true });
});

describe('the other players', () => {
  it("end a seated host's pause after two minutes, for the rest of that hand", async () => {
    const players = await signUp(2);
    const id = await store(
      players,
      { hostId: 'p0', agoMs: GRACE_MS + 1000 },
      seat(0).turns(),
      controlsOf('p0').pauses(),
    );
    const [trapper, other] = players.map(clientOf);
    await expect(other.resumeMatch(id)).rejects.toMatchObject({ code: 'not_host' });
    await joined(server, players[1], id);
    await eventually(async () => expect((await other.resumeMatch(id)).status).toBe('playing'));
    await expect(trapper.pauseMatch(id)).rejects.toMatchObject({ code: 'wrong_status' });
  });

  it('go on at once when the host pauses and resigns, and can end the match by agreement', async () => {
    const { id, players, clients } = await dealt(server, 3);
    await clientOf(players[0]).pauseMatch(id);
    await clients[0].send({ type: 'resign' });
    expect((await clientOf(players[1]).resumeMatch(id)).status).toBe('playing');
    for (const client of clients.slice(1))
      expect(await client.send({ type: 'agree', end: true })).toMatchObject({ ok: true });
    await clients[1].sees('MatchEnded', { reason: 'agreed' });
    const rematch = await clientOf(players[2]).rematch(id);
    expect(rematch.hostId).toBe(players[0].id);
    expect((await clientOf(players[0]).rematch(id)).id).toBe(rematch.id);
    await expect(clientOf(await server.signUp()).rematch(id)).rejects.toMatchObject({ code: 'not_host' });
  });
});

describe('a lobby', () => {
  it('is listed as attended only while somebody is there, and starts without a host who has resigned', async () => {
    const [owner, ...guests] = await signUp(3);
    const { id } = await server.createMatch(owner, OPEN_TABLE);
    const isListed = async () =>
      (await clientOf(guests[0]).listMatches({ hostId: owner.id, attended: true })).items.length === 1;
    expect(await isListed()).toBe(false);
    const table = await joined(server, owner, id);
    await eventually(async () => expect(await isListed()).toBe(true));
    await table.send({ type: 'resign' });
    expect(await isListed()).toBe(false);
    for (const guest of guests) await clientOf(guest).takeSeat(id);
    expect((await clientOf(guests[0]).startMatch(id)).startedAt).not.toBeNull();
  });

  it('lets the host remove a player who is connected, once, and keeps them out', async () => {
    const [owner, guest] = await signUp(2);
    const { id, code } = await server.createMatch(owner, OPEN_TABLE);
    await clientOf(guest).takeSeat(code);
    const table = await joined(server, guest, id);
    for (const type of ['ready', 'unready']) await table.send({ type });
    expect(table.view.seats[1].players[0].ready).toBe(false);
    const remove = () => server.as(owner).delete(`/v1/matches/${id}/seats/1?ifSeq=${table.view.seq}`);
    const [first, second] = [remove(), remove()];
    await first.expect(200);
    expect((await second.expect(409)).body.code).toBe('stale');
    expect(await table.hears('left')).toMatchObject({ reason: 'removed' });
    expect((await server.as(guest).post(`/v1/matches/${code}/seats`).expect(403)).body.code).toBe('barred');
    await clientOf(owner).setSeat(id, 1, { kind: 'player', playerId: guest.id });
    expect(await clientOf(guest).takeSeat(code)).toMatchObject({ seat: 1 });
  });
});

it('keeps the id of an unlisted rematch of a public match from strangers', async () => {
  const { id, players } = await dealt(server, 2, { visibility: 'public', tags: ['rematched'] });
  const owner = clientOf(players[0]);
  await owner.endMatch(id);
  const rematch = await owner.rematch(id);
  const seenBy = async (token?: string) => {
    const client = new NertzClient({ url: server.url, token });
    const summaries = [
      await client.getMatch(id),
      ...(await client.listMatches({ tag: 'rematched', status: 'finished' })).items,
      ...(await client.listResults({ tag: 'rematched' })).items,
      await new PlainClient(server.url, token).join(id),
    ];
    return summaries.map(({ rematchId }) => rematchId === rematch.id);
  };
  expect(await seenBy()).toEqual([true, true, true, true]);
  await owner.editMatch(rematch.id, { visibility: 'unlisted' });
  expect(await seenBy()).toEqual([false, false, false, false]);
  expect(await seenBy((await server.signUp()).token)).toEqual([false, false, false, false]);
  expect(await seenBy(players[1].token)).toEqual([true, true, true, true]);
});

describe('the feed', () => {
  it('gives each match once, in the order of their ends, even one whose end is committed late', async () => {
    const players = await signUp(2);
    const end = (agoMs: number, plan = {}) =>
      store(players, { hostId: 'p0', agoMs, ...plan }, controlsOf('p0').ends());
    const anyone = new NertzClient({ url: server.url });
    let after: string;
    const poll = async (limit?: number) => {
      const { items, nextAfter } = await anyone.listResults({ hostId: players[0].id, after, limit });
      after = nextAfter;
      return items.map(({ id }) => id);
    };
    expect(await poll()).toEqual([]);
    const [third, first, second] = [await end(1000), await end(3000), await end(2000)];
    const unlisted = await end(500, { visibility: 'unlisted' });
    expect([await poll(2), await poll(2), await poll(2)]).toEqual([[first, second], [third], []]);
    const late = await end(9000);
    expect([await poll(), await poll()]).toEqual([[late], []]);
    const own = await clientOf(players[1]).listResults({ playerId: players[1].id });
    expect(own.items.map(({ id }) => id)).toEqual([first, second, third, unlisted, late]);
    expect((await server.http.get('/v1/results?after=soon').expect(400)).body.field).toBe('after');
  });

  it('misses none of many matches that end while several programs poll it', async () => {
    const owner = await server.signUp();
    const matches = await Promise.all(
      Array.from({ length: 20 }, () => server.createMatch(owner, OPEN_TABLE)),
    );
    const client = clientOf(owner);
    const follow = async () => {
      const seen = [];
      let after: string;
      await eventually(async () => {
        const { items, nextAfter } = await client.listResults({ hostId: owner.id, after, limit: 7 });
        seen.push(...items.map(({ id }) => id));
        after = nextAfter;
        expect(seen.length).toBeGreaterThanOrEqual(matches.length);
      });
      return seen;
    };
    const [one, other] = await Promise.all([
      follow(),
      follow(),
      ...matches.map(({ id }) => client.endMatch(id)),
    ]);
    expect([one.length, new Set(one)]).toEqual([matches.length, new Set(matches.map(({ id }) => id))]);
    expect(other).toEqual(one);
  });
});
