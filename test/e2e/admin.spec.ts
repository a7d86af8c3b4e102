import { expect, it } from '@jest/globals';
import { verifyReplay } from '@nertz/analysis/verify';
import { NertzClient } from '@nertz/client';
import { Rebuild } from '#nertz/projections';
import { useArchive } from './analytics-archive.js';
import { playedAttempt } from './daily-attempts.js';
import { dealt, PlainClient } from './plain-client.js';
import { runNertz } from './process.js';
import { eventually, useServer } from './server.js';

const server = useServer();
const archive = useArchive(server);
const api = (player?: { token: string }) => new NertzClient({ url: server.url, token: player?.token });
const admin = (...words: string[]) => runNertz(['admin', ...words], server.backend.env);
const says = (text: string) => ({ code: 0, stdout: expect.stringContaining(text) });
const refuses = (text: string) => ({ code: 1, stdout: '', stderr: expect.stringContaining(text) });
const leaders = async () => (await api().getLeaderboard()).items.map(({ id }) => id);
const verdictOn = async (id: string) => verifyReplay(await api().getReplay(id));

it('closes a replaced token’s sockets, while the client that replaced it plays on', async () => {
  const { id, players, clients } = await dealt(server, 2);
  const inbox = new PlainClient(server.url, players[0].token);
  await inbox.ask('inbox', {});
  const own = api(players[1]);
  const table = await own.join(id);
  await Promise.all([api(players[0]).replaceToken(), own.replaceToken()]);
  await eventually(() =>
    expect([clients[0], inbox, clients[1]].map(({ socket }) => socket.connected)).toEqual([
      false,
      false,
      false,
    ]),
  );
  await eventually(async () => expect(await table.send({ type: 'turn' })).toMatchObject({ ok: true }));
  table.close();
});

it('bans, renames and unbans a player, and unlists and ends their match, while it is in play', async () => {
  const { id, players, clients } = await dealt(server, 3, { visibility: 'public' });
  const [host, cheat] = players;
  await archive.add([cheat, host], '2026-03-01');
  await playedAttempt(archive, cheat, '2026-03-01');
  await archive.release();
  const ranks = async () => [
    (await leaders()).includes(cheat.id),
    (await api().getDaily({ date: '2026-03-01' })).ranked,
  ];
  expect(await ranks()).toEqual([true, 1]);

  await server.signUp('player 1');
  expect(await admin('ban', 'Player 1')).toMatchObject(refuses(cheat.id));
  expect(await admin('rename', cheat.id, ' ')).toMatchObject(refuses('That name will not do'));
  expect(await admin('rename', `${server.url}/players/${cheat.id}`, 'Émile')).toMatchObject(
    says('to "Émile"'),
  );
  await clients[0].sees('PlayerRenamed', { name: 'Émile' });

  const banned = await admin('ban', 'ÉMILE');
  expect(banned).toMatchObject(says('out of all unfinished matches'));
  expect(JSON.parse(banned.stderr)).toMatchObject({ action: 'ban', subject: cheat.id });
  await clients[0].sees('PlayerResigned', { playerId: cheat.id });
  await eventually(() => expect(clients[1].socket.connected).toBe(false));
  await expect(api(cheat).me()).rejects.toMatchObject({ status: 403, code: 'banned' });
  await expect(api(cheat).join(id)).rejects.toMatchObject({ code: 'banned' });
  expect(await ranks()).toEqual([false, 0]);
  expect((await admin('players', 'mil')).stdout.split('\n').slice(1)).toEqual([
    expect.stringMatching(new RegExp(`^${cheat.id} .* human +2 +\\d+ +\\d\\.\\d\\d s +banned +Émile$`)),
    '',
  ]);

  const { code } = await api().getMatch(id);
  expect(await admin('unrate', code.toLowerCase())).toMatchObject(refuses('is not over'));
  expect(await admin('unlist', code)).toMatchObject(says('Unlisted'));
  await server.as(host).patch(`/v1/matches/${id}`).send({ visibility: 'public' }).expect(403);
  expect(await admin('end', `${server.url}/m/${id}`)).toMatchObject(says('Ended'));
  expect(await api().getMatch(id)).toMatchObject({ endReason: 'operator', visibility: 'unlisted' });
  expect(await verdictOn(id)).toMatchObject({ ok: true, complete: true });

  expect(await admin('unban', cheat.id)).toMatchObject(says('Unbanned'));
  expect(await api(cheat).me()).toMatchObject({ rating: { matches: 1 } });
  expect(await ranks()).toEqual([true, 1]);
  expect((await admin('log')).stdout.match(/(?<=Z +)\w+/g)).toEqual([
    'rename',
    'ban',
    'unlist',
    'end',
    'unban',
  ]);
});

it('unrates a match as if it had never counted, and lets its host unlist it, for good', async () => {
  const accounts = await Promise.all(Array.from({ length: 6 }, () => server.signUp()));
  const [cheated, clean] = [accounts.slice(0, 3), accounts.slice(3)];
  const played = async (seats, date: string) => {
    const match = await archive.add(seats, date, { seed: date, visibility: 'public' });
    await archive.release();
    return match;
  };
  const { id } = await played([cheated[0], cheated[1]], '2026-04-01');
  for (const [ada, bo, cy] of [cheated, clean]) {
    await played([bo, cy], '2026-04-02');
    await played([cy, ada], '2026-04-03');
  }
  const skillsOf = (players) =>
    Promise.all(players.map(async (player) => ({ ...(await api().getPlayer(player.id)).rating, rank: 0 })));
  expect(await skillsOf(cheated)).not.toEqual(await skillsOf(clean));

  expect(await admin('unrate', id)).toMatchObject(says('corrected the ratings'));
  const edit = (player, changes: object) => server.as(player).patch(`/v1/matches/${id}`).send(changes);
  await edit(cheated[1], { visibility: 'unlisted' }).expect(403);
  await edit(cheated[0], { visibility: 'unlisted', title: 'Late' }).expect(409);
  await edit(cheated[0], { visibility: 'unlisted' }).expect(200);
  await edit(cheated[0], { visibility: 'public' }).expect(409);
  const holds = async () => {
    expect(await skillsOf(cheated)).toEqual(await skillsOf(clean));
    const unrated = { unratedReason: 'The operator has unrated the match.' };
    const match = { rated: false, visibility: 'unlisted', ...unrated, results: [unrated, unrated] };
    expect(await api().getMatch(id)).toMatchObject(match);
    expect(await api().getReplay(id)).toMatchObject({ match });
    expect(await verdictOn(id)).toMatchObject({ ok: true });
    expect((await api().listMatches({ playerId: cheated[0].id })).items).toHaveLength(1);
  };
  await holds();
  await new Rebuild(archive.source).run({ onFailure: (_id, error) => expect(error).toBeUndefined() });
  await holds();
});

it('unlists and ends a tournament, with its tables', async () => {
  const players = [await server.signUp(), await server.signUp()];
  const { tournaments } = api(players[0]);
  const { id, code } = await tournaments.create({ title: 'Rude', visibility: 'public' });
  for (const player of players) {
    await new PlainClient(server.url, player.token).ask('inbox', {});
    await api(player).tournaments.enter(id);
  }
  await tournaments.start(id);
  const matchId = await eventually(async () => (await tournaments.get(id)).tables[0].matchId);
  expect(await admin('unlist', `${server.url}/t/${code}`)).toMatchObject(says('Unlisted tournament'));
  await expect(tournaments.edit(id, { visibility: 'public' })).rejects.toMatchObject({ code: 'barred' });
  expect(await admin('end', id)).toMatchObject(says('Ended tournament'));
  expect(await tournaments.get(id)).toMatchObject({ status: 'cancelled', visibility: 'unlisted' });
  expect(await api().getMatch(matchId)).toMatchObject({ endReason: 'operator', visibility: 'unlisted' });
  expect(await verdictOn(matchId)).toMatchObject({ ok: true, complete: true });
});
