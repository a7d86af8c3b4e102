import { describe, expect, it } from '@jest/globals';
import { NertzClient } from '@nertz/client';
import { verifyReplay } from '@nertz/analysis/verify';
import { dealt, joined, PlainClient } from './plain-client.js';
import { eventually, useServer } from './server.js';

const server = useServer();
const api = ({ token }) => new NertzClient({ url: server.url, token });
const signUp = (...names) => Promise.all(names.map((name) => server.signUp(name)));
const challenge = (host, { id }) =>
  server.createMatch(host, { seats: [{ kind: 'me' }, { kind: 'player', playerId: id }] });
const waiting = async (player) => (await api(player).getInbox()).items.map(({ matchId }) => matchId);

async function online(player) {
  const client = new PlainClient(server.url, player.token);
  const lists = () => client.heard.flatMap(({ message }) => (message.items ? [message.items] : []));
  await client.ask('inbox', {});
  return { client, lists, has: (items) => eventually(() => expect(lists().at(-1)).toEqual(items)) };
}

describe('the inbox', () => {
  it('holds a challenge until it is joined, declined, withdrawn or closed, and sends each list once', async () => {
    const [ada, bo] = await signUp('Ada', 'Bo');
    const inbox = await online(bo);
    const answers = [
      (id) => joined(server, bo, id),
      (id) => api(bo).decline(id),
      (id) => api(ada).setSeat(id, 1, { kind: 'open' }),
      (id) => api(ada).endMatch(id),
    ];
    for (const answer of answers) {
      const { id } = await challenge(ada, bo);
      await inbox.has([{ matchId: id, reason: 'invited', from: { id: ada.id, name: 'Ada', kind: 'human' } }]);
      await answer(id);
      await inbox.has([]);
    }
    expect(inbox.lists()).toHaveLength(9);
  });

  it('tells of a place that is reserved later and of a rematch, and the log of a declined place verifies', async () => {
    const { id, players } = await dealt(server, 2);
    await api(players[0]).endMatch(id);
    const rematch = await api(players[1]).rematch(id);
    expect(await waiting(players[1])).toEqual([]);
    const [cy] = await signUp('Cy');
    await api(players[0]).setSeat(rematch.id, 2, { kind: 'player', playerId: cy.id });
    expect(await waiting(cy)).toEqual([rematch.id]);
    await api(cy).decline(rematch.id);
    await expect(api(cy).decline(rematch.id)).rejects.toMatchObject({ status: 403, code: 'not_seated' });
    await api(players[0]).endMatch(rematch.id);
    expect(verifyReplay(await api(cy).getReplay(rematch.id))).toMatchObject({ ok: true });
  });

  it.each([0, 1])('tells the other player, host or not, when player %i asks for a rematch', async (asker) => {
    const { id, players } = await dealt(server, 2);
    await api(players[0]).endMatch(id);
    const rematch = await api(players[asker]).rematch(id);
    expect((await api(players[1 - asker]).getInbox()).items).toMatchObject([
      { matchId: rematch.id, reason: 'rematch', from: { id: players[asker].id } },
    ]);
  });

  it('takes three untaken invitations an hour from one player and twenty from all, and any number that are taken', async () => {
    const [bo, friend, pest] = await signUp('Bo', 'Friend', 'Pest');
    for (let round = 0; round < 5; round++) {
      const { id } = await challenge(friend, bo);
      expect(await waiting(bo)).toEqual([id]);
      await api(bo).takeSeat(id);
    }
    const burst = await Promise.all(Array.from({ length: 8 }, () => challenge(pest, bo)));
    expect(await waiting(bo)).toHaveLength(3);
    for (const { id } of burst) await api(pest).endMatch(id);
    const unheard = await challenge(pest, bo);
    expect([await waiting(bo), unheard.seats[1].players[0].reserved]).toEqual([[], true]);

    for (const puppet of await signUp(...Array(20).fill('Puppet'))) await challenge(puppet, bo);
    expect(await waiting(bo)).toHaveLength(17);
    await server.backend.query('UPDATE inbox SET since = since - 3600000 WHERE player_id = $1', [bo.id]);
    const { id } = await challenge(pest, bo);
    expect(await waiting(bo)).toEqual([id]);
  });

  it('holds back nothing from a bot for the challenges that it has declined', async () => {
    const [ada] = await signUp('Ada');
    const bot = new NertzClient({ url: server.url });
    const { id: botId } = await bot.signUp({ name: 'Busy', kind: 'bot' });
    for (let round = 0; round < 5; round++) {
      const { id } = await challenge(ada, { id: botId });
      expect((await bot.getInbox()).items).toMatchObject([{ matchId: id }]);
      await bot.decline(id);
    }
  });

  it('counts the rematch of a match to which the player never came as an invitation', async () => {
    const [bo, pest] = await signUp('Bo', 'Pest');
    const { id } = await challenge(pest, bo);
    await api(pest).endMatch(id);
    await api(pest).rematch(id);
    expect((await api(bo).getInbox()).items).toMatchObject([{ reason: 'invited' }]);
  });

  it('needs a player’s token, and takes no arguments', async () => {
    const [ada] = await signUp('Ada');
    for (const name of ['inbox', 'seek']) {
      expect(await new PlainClient(server.url).ask(name, {})).toMatchObject({ code: 'unauthorized' });
      expect(await new PlainClient(server.url, ada.token).ask(name, { seats: 2 })).toMatchObject({
        code: 'invalid',
        field: 'seats',
      });
    }
    await server.http.get('/v1/players/me/inbox').expect(401);
  });
});

it('shows who is online on a profile, on the leaderboard and in the server’s counts, until their last inbox closes', async () => {
  const [zoe, other] = await signUp('Zoë (a.k.a. Ω)', 'Zoe');
  const rate =
    "INSERT INTO ratings (player_id, kind, rating, mu, sigma, matches) VALUES ($1, 'human', 900, 25, 8, 1)";
  await server.backend.query(rate, [other.id]);
  const [one, two] = [await online(zoe), await online(zoe), await online(other)];
  const listed = async (query) =>
    (await api(zoe).getLeaderboard(query)).items.map(({ name, rank, matches }) => [name, rank, matches]);
  await eventually(async () =>
    expect(await listed({ online: true })).toEqual([
      ['Zoe', 1, 1],
      [zoe.name, 2, 0],
    ]),
  );
  const first = await api(zoe).getLeaderboard({ online: true, limit: 1 });
  expect(await listed({ online: true, cursor: first.nextCursor })).toEqual([[zoe.name, 2, 0]]);
  expect(await listed({ online: true, name: ' zOE\u0308 (A.K.A. ω' })).toEqual([[zoe.name, 2, 0]]);
  expect([
    await listed({ name: 'z.e' }),
    await listed({ name: 'OE' }),
    await listed({ online: false }),
  ]).toEqual([[], [['Zoe', 1, 1]], []]);
  await eventually(async () =>
    expect(await api(zoe).getServer()).toMatchObject({ online: 2, seeking: 0, playing: 0 }),
  );

  one.client.close();
  await dealt(server, 3);
  await eventually(async () => expect(await api(zoe).getServer()).toMatchObject({ online: 2, playing: 3 }));
  expect(await api(other).getPlayer(zoe.id)).toMatchObject({ online: true });
  two.client.close();
  await eventually(async () => expect(await api(other).getPlayer(zoe.id)).toMatchObject({ online: false }));
});

it('passes a player’s reactions to the table, three at once, and logs none', async () => {
  const { id: matchId, players, clients } = await dealt(server, 2);
  const watcher = await joined(server, null, matchId);
  await api(players[0]).endMatch(matchId);
  const { seq } = await clients[0].sees('MatchEnded');
  const react = (client, reaction) => client.ask('react', { matchId, reaction });
  expect(await react(watcher, 'wow')).toMatchObject({ code: 'not_seated' });
  expect(await react(clients[1], 'Buy gold!')).toMatchObject({ code: 'invalid', field: 'reaction' });
  const acks = await Promise.all(
    ['well_played', 'thanks', 'again', 'again'].map((name) => react(clients[1], name)),
  );
  expect(acks).toMatchObject([
    { ok: true },
    { ok: true },
    { ok: true },
    { code: 'rate_limited', retryAfterMs: expect.any(Number) },
  ]);
  await react(clients[0], 'oops');
  await watcher.hears('reaction', ({ seat }) => seat === 0);
  const heard = watcher.heard.filter(({ name }) => name === 'reaction').map(({ message }) => message);
  expect(heard.map(({ reaction }) => reaction)).toEqual(['well_played', 'thanks', 'again', 'oops']);
  expect(heard[0]).toEqual({ matchId, seat: 1, playerId: players[1].id, reaction: 'well_played' });
  expect((await api(players[0]).getView(matchId)).seq).toBe(seq);
});
