import { beforeAll, describe, expect, it } from '@jest/globals';
import { dealt, seedWhere } from './plain-client.js';
import { useServer } from './server.js';

const server = useServer();
const [ME, OPEN, BOT] = [{ kind: 'me' }, { kind: 'open' }, { kind: 'bot', level: 'easy' }];
const names = ({ seats }) => seats.map(({ players }) => players.map(({ name }) => name));
let ada, bo, cy;

beforeAll(async () => {
  [ada, bo, cy] = await Promise.all(['Ada', 'Bo', 'Cy'].map((name) => server.signUp(name)));
});

async function expectProblem(request, status, code, field?) {
  const { body } = await request.expect(status).expect('Content-Type', /^application\/problem\+json/);
  expect({ status: body.status, code: body.code, field: body.field }).toEqual({ status, code, field });
}

describe('players', () => {
  it.each([`Robert'); DROP TABLE players;--`, '<b>名前</b>', '👨‍👩‍👧‍👦'.repeat(32), 'a"b\\c\u00a0{d}'])(
    'keep the name %s as text, at a table too',
    async (name) => {
      const player = await server.signUp(`  ${name} `);
      expect((await server.http.get(`/v1/players/${player.id}`)).body).toMatchObject({ name });
      const { id } = await server.createMatch(ada, { seats: [ME, OPEN], tags: [name] });
      await server.as(player).post(`/v1/matches/${id}/seats`).expect(200);
      const { body } = await server.as(player).get('/v1/matches').query({ tag: name }).expect(200);
      expect(body.items.map(names)).toEqual([[['Ada'], [name]]]);
    },
  );

  it.each(['', '  ', '\u200b', 'x'.repeat(33), 'a\0b', 'a\nb', '\ud800', 7, null])(
    'cannot be named %j',
    (name) => expectProblem(server.http.post('/v1/players').send({ name }), 400, 'invalid', 'name'),
  );

  it('have a token that is stored only as a hash, and can be replaced', async () => {
    const player = await server.signUp();
    expect(JSON.stringify(await server.backend.query('SELECT players::text FROM players'))).not.toContain(
      player.token,
    );
    const { body } = await server.as(player).post('/v1/players/me/token').expect(200);
    await expectProblem(server.as(player).get('/v1/players/me'), 401, 'unauthorized');
    const me = (await server.as(body).get('/v1/players/me').expect(200)).body;
    expect(me.id).toBe(player.id);
    expect(me).not.toHaveProperty('token');
  });
});

describe('a bad request', () => {
  it.each([
    [{ seats: [ME] }, 'seats'],
    [{ seats: Array(9).fill(BOT) }, 'seats'],
    [{ seats: [ME, ME] }, 'seats.1'],
    [{ seats: [{ ...ME, partner: ME }, BOT] }, 'seats.0'],
    [{ seats: [{ ...ME, paceMs: 5 }, BOT] }, 'seats.0.paceMs'],
    [{ seats: [ME, { ...BOT, level: 'godlike' }] }, 'seats.1.level'],
    [{ seats: [ME, { ...BOT, nertzPileSize: 21 }] }, 'seats.1.nertzPileSize'],
    [{ seats: [ME, { ...BOT, partner: { ...BOT, partner: BOT } }] }, 'seats.1.partner.partner'],
    [
      { seats: [ME, { kind: 'player', playerId: '00000000-0000-4000-8000-000000000000' }] },
      'seats.1.playerId',
    ],
    [{ rules: { targetscore: 50 } }, 'rules.targetscore'],
    [{ rules: { workPiles: 3 } }, 'rules.workPiles'],
    [{ rules: { idleResetMs: 999 } }, 'rules.idleResetMs'],
    [{ rules: { turnCount: 1.5 } }, 'rules.turnCount'],
    [{ preset: 'speedy' }, 'preset'],
    [{ seed: 'a\0' }, 'seed'],
  ])('for a match, %j, names %s', (match, field) =>
    expectProblem(
      server
        .as(ada)
        .post('/v1/matches')
        .send({ seats: [ME, BOT], ...match }),
      400,
      'invalid',
      field,
    ),
  );

  it('gets problem details whatever is wrong with it', async () => {
    await expectProblem(server.http.post('/v1/matches').send({}), 401, 'unauthorized');
    await expectProblem(server.http.post('/v1/players').type('json').send('{"name":'), 400, 'invalid');
    await expectProblem(server.http.post('/v1/players'), 400, 'invalid', 'name');
    await expectProblem(
      server.http.post('/v1/players').send(Buffer.from('{"name":"\xe9"}', 'latin1')),
      400,
      'invalid',
    );
    await expectProblem(server.http.post('/v1/players').send({ name: 'x'.repeat(70_000) }), 413, 'too_large');
    await expectProblem(server.http.get('/v1/matches/nonsense'), 404, 'not_found');
    await expectProblem(server.http.get('/v1/players/%00'), 404, 'not_found');
    await expectProblem(server.http.get('/v1/nothing'), 404, 'not_found');
    for (const query of ['limit=201', 'cursor=x', 'from=yesterday', 'stauts=lobby']) {
      await expectProblem(server.http.get(`/v1/matches?${query}`), 400, 'invalid', query.split('=')[0]);
    }
  });
});

describe('matches', () => {
  it('resolve a preset and its overrides, and say why they are unrated', async () => {
    const rated = await server.createMatch(ada, {
      preset: 'pounce1934',
      rules: { targetScore: 50 },
      seats: [ME, BOT],
    });
    expect(rated).toMatchObject({ hostId: ada.id, rated: true, rules: { callBonus: 10, targetScore: 50 } });
    const seeded = await server.createMatch(ada, { seed: 'my secret', seats: [ME, BOT] });
    expect(seeded).toMatchObject({ seeded: true, rated: false, unratedReason: 'The host chose the seed.' });
    expect(JSON.stringify(seeded)).not.toContain('my secret');
  });

  it('give the last place to one of two players, by invite code in any case', async () => {
    const { id, code } = await server.createMatch(ada, { seats: [ME, OPEN] });
    const sit = (player) => server.as(player).post(`/v1/matches/${code.toLowerCase()}/seats`);
    const answers = await Promise.all([bo, cy].map(sit));
    expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409]);
    await sit(answers[0].ok ? bo : cy).expect(200, { matchId: id, seat: 1 });
    expect(JSON.stringify(answers.find(({ ok }) => !ok).body)).not.toContain(id);
  });

  it('are found by their invite code until they are over, and listed by whether they are', async () => {
    const host = await server.signUp();
    const [live, ended] = [
      await server.createMatch(host, { seats: [ME, OPEN] }),
      await server.createMatch(host, { seats: [ME, OPEN] }),
    ];
    await server.as(host).post(`/v1/matches/${ended.id}/end`).expect(200);
    expect((await server.http.get(`/v1/matches/${live.code.toLowerCase()}`)).body.id).toBe(live.id);
    await expectProblem(server.http.get(`/v1/matches/${ended.code}`), 404, 'not_found');
    const listed = async (over) =>
      (await server.as(host).get(`/v1/matches?hostId=me&over=${over}`)).body.items;
    expect([await listed(false), await listed(true)]).toMatchObject([[{ id: live.id }], [{ id: ended.id }]]);
  });

  it("are listed newest first, in pages, if public or the caller's own", async () => {
    const made = [];
    for (const visibility of ['public', 'unlisted', 'public', 'public']) {
      made.unshift((await server.createMatch(bo, { seats: [ME, OPEN], tags: ['league'], visibility })).id);
    }
    const list = async (agent, query = {}) =>
      (
        await agent
          .get('/v1/matches')
          .query({ tag: 'league', ...query })
          .expect(200)
      ).body;
    const ids = ({ items }) => items.map(({ id }) => id);
    expect(ids(await list(server.as(bo)))).toEqual(made);
    const first = await list(server.as(cy), { limit: 2 });
    const second = await list(server.http, { limit: 2, cursor: first.nextCursor });
    expect([ids(first), ids(second), second.nextCursor]).toEqual([made.slice(0, 2), [made[3]], null]);
    const day = new Date(second.items[0].createdAt).toISOString().slice(0, 10);
    expect(ids(await list(server.http, { from: day, to: day, playerId: bo.id, open: true }))).toContain(
      made[3],
    );
    expect(ids(await list(server.http, { to: '2020-01-01T00:00:00+01:00' }))).toEqual([]);
  });

  it('show no card of a hand in play, and no seed, in their replay', async () => {
    const rules = { nertzPileSize: 1, nextHandMs: 0 };
    const seed = seedWhere(rules, ({ nertz }) => nertz[0] === 'AS');
    const { id, clients } = await dealt(server, 2, { rules, seed });
    const replay = async () => (await server.http.get(`/v1/matches/${id}/replay`).expect(200)).body;
    expect((await replay()).events).toEqual([]);
    await clients[0].send({ type: 'play', card: 'AS' });
    await clients[0].send({ type: 'call' });
    await clients[0].sees('HandDealt', { hand: 2 });
    expect((await replay()).events.at(-1)).toMatchObject({ type: 'HandEnded', hand: 1 });
    expect(JSON.stringify(await replay())).not.toContain(seed);
  });
});

describe('the host', () => {
  it('edits the lobby and starts without the empty seats', async () => {
    const { id } = await server.createMatch(ada, { seats: [ME, OPEN, OPEN] });
    const [host, path] = [server.as(ada), `/v1/matches/${id}`];
    await expectProblem(host.post(`${path}/start`), 409, 'place_open');
    await host
      .put(`${path}/seats/3`)
      .send({ ...BOT, partner: { kind: 'player', playerId: cy.id } })
      .expect(200);
    await host.delete(`${path}/seats/1`).expect(200);
    const edited = await host
      .patch(path)
      .send({ title: 'Tuesday', preset: 'quick', rules: { jokers: true } });
    expect(edited.body).toMatchObject({ title: 'Tuesday', rules: { turnCount: 1, jokers: true } });
    expect(names(edited.body)).toEqual([['Ada'], [null], ['Easy bot 1', 'Cy']]);
    expect(names((await host.post(`${path}/start`).expect(200)).body)).toEqual([['Ada'], ['Easy bot 1']]);
    await expectProblem(host.patch(path).send({ rules: { jokers: false } }), 409, 'wrong_status', 'rules');
  });

  it('pauses, resumes, seats a latecomer, ends the match and opens one rematch at a time', async () => {
    const rules = { nertzPileSize: 1, standIn: 'none' };
    const seed = seedWhere(rules, ({ nertz }) => nertz[0] === 'AS');
    const { id, players, clients } = await dealt(server, 2, { rules, seed });
    const [host, path] = [server.as(players[0]), `/v1/matches/${id}`];
    for (const control of ['pause', 'resume', 'start', 'end', 'rematch']) {
      await expectProblem(server.as(players[1]).post(`${path}/${control}`), 403, 'not_host');
    }
    expect((await host.post(`${path}/pause`)).body.status).toBe('paused');
    expect(await clients[0].send({ type: 'turn' })).toMatchObject({ code: 'not_playing' });
    expect((await host.post(`${path}/resume`)).body.status).toBe('playing');
    await clients[1].ask('leave', { matchId: id });
    await clients[0].send({ type: 'play', card: 'AS' });
    await clients[0].send({ type: 'call' });
    await host
      .put(`${path}/seats/1`)
      .send({ ...OPEN, nertzPileSize: 5 })
      .expect(200);
    await server.as(cy).post(`${path}/seats`).expect(200, { matchId: id, seat: 1 });
    await host.post(`${path}/start`).expect(200);
    expect((await clients[0].sees('HandDealt', { hand: 2 })).layouts[1].nertz.count).toBe(5);
    await expectProblem(host.post(`${path}/rematch`), 409, 'wrong_status');
    expect((await host.post(`${path}/end`)).body).toMatchObject({ status: 'finished', totals: [1, -2] });
    const [one, other] = await Promise.all([host.post(`${path}/rematch`), host.post(`${path}/rematch`)]);
    expect(one.body).toMatchObject({ id: other.body.id, status: 'lobby', seeded: false });
    expect(names(one.body)).toEqual([['Player 0'], ['Cy']]);

    await host.post(`/v1/matches/${one.body.id}/end`).expect(200);
    const again = await Promise.all([host, server.as(cy)].map((asker) => asker.post(`${path}/rematch`)));
    const { rematchId } = (await host.get(path)).body;
    expect(again.map(({ body }) => [body.id, body.status])).toEqual(Array(2).fill([rematchId, 'lobby']));
    expect(await clients[0].ask('join', { matchId: id })).toMatchObject({ rematchId });
  });
});

it('describes the routes and the socket in OpenAPI, with no dangling reference', async () => {
  await server.http.get('/docs').expect(200).expect('Content-Type', /html/);
  const { body, text } = await server.http.get('/openapi.json').expect(200);
  expect(Object.keys(body.paths)).toEqual(expect.arrayContaining(['/v1/players', '/v1/matches/{id}/replay']));
  const known = Object.keys(body.components.schemas).map((name) => `#/components/schemas/${name}`);
  expect(known).toContain('#/components/schemas/CommandRequest');
  const references = [...text.matchAll(/"\$ref":"([^"]+)"/g)].map(([, reference]) => reference);
  expect(references.filter((reference) => !known.includes(reference))).toEqual([]);
});
