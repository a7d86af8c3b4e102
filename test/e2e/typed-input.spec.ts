import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { NertzClient } from '@nertz/client';
import { type Account, type Played, useArchive } from './analytics-archive.js';
import { Nertz, runNertz } from './process.js';
import { useServer } from './server.js';

const server = useServer();
const archive = useArchive(server);
const seats = [{ kind: 'me' }, { kind: 'open' }];

let ada: Account, bo: Account, cy: Account;
/** Ada against Bo at 17:30 UTC on 1 March 2026, and Bo against Cy a day later. */
let first: Played, second: Played;
/** Bo's, which Ada has entered. */
let night: { id: string };

beforeAll(async () => {
  [ada, bo, cy] = [await server.signUp('Ada'), await server.signUp('Bo'), await server.signUp('Cy')];
  const plan = { visibility: 'public', rules: { maxHands: 1 } } as const;
  first = await archive.add([ada, bo], '2026-03-01T17:30Z', { ...plan, tags: ['Été Straße'] });
  second = await archive.add([bo, cy], '2026-03-02T17:30Z', { ...plan, tags: ['other'] });
  await archive.release();
  night = (await server.as(bo).post('/v1/tournaments').send({ title: 'Friday', league: 'Winter' })).body;
  await new NertzClient({ url: server.url, token: ada.token }).tournaments.enter(night.id);
});

const FILTERED = ['/v1/matches', '/v1/results', '/v1/hands', '/v1/replays', '/v1/players/{id}/analytics'];
const pathOf = (route: string, query: string) => `${route.replace('{id}', bo.id)}?${query}`;
const hostAndPort = () => new URL(server.url).host;

/** Which of the two matches Ada is shown. The query goes as typed, so a plus in it arrives as a space. */
async function shown(route: string, query: string) {
  const response = await fetch(server.url + pathOf(route, query), {
    headers: { authorization: `Bearer ${ada.token}` },
  });
  const text = await response.text();
  expect([query, response.status]).toEqual([query, 200]);
  return [first, second].filter(({ id }) => text.includes(id)).map(({ id }) => id);
}

async function parameters() {
  const { paths } = (await server.http.get('/openapi.json')).body;
  return Object.entries(paths).flatMap(([route, { get }]) =>
    (get?.parameters ?? []).map(({ name, schema }) => ({ route, name, schema })),
  );
}

it('tries every route that has the filters', async () => {
  const filters = (await parameters()).filter(({ name }) => /^(from|to|tag|playerId|hostId)$/.test(name));
  expect(new Set(filters.map(({ route }) => route))).toEqual(new Set([...FILTERED, '/v1/tournaments']));
});

describe.each(FILTERED)('%s', (route) => {
  it('reads times as people write them', async () => {
    const untilFirst = ['20260301', '2026-03-01', '2026-03-01T17:31Z', '2026-03-01 18:31+0100', '1772386260'];
    for (const to of untilFirst) expect(await shown(route, `from=0&to=${to}`)).toEqual([first.id]);
    const afterFirst = ['20260302', '2026-03-01T18:31%2B0100', '1772386260', '1772386260000'];
    for (const from of afterFirst) expect(await shown(route, `from=${from}`)).toEqual([second.id]);
    expect(await shown(route, 'to=2026-03-01 18:29+0100')).toEqual([]);
  });

  it('says how it read a doubtful number', async () => {
    const { headers } = await server.http.get(pathOf(route, 'from=0&to=20261331')).expect(200);
    expect(headers.warning).toBe('299 - "to was read as 1970-01-01T05:37:41.331Z"');
    const plain = await server.http.get(pathOf(route, 'from=1772386260&to=20261231')).expect(200);
    expect(plain.headers.warning).toBeUndefined();
  });

  it('finds a tag in any letter case and Unicode form', async () => {
    for (const tag of ['Été Straße', 'été straße', 'ÉTÉ STRASSE'.normalize('NFD')])
      expect(await shown(route, `tag=${tag}`)).toEqual([first.id]);
    expect(await shown(route, 'tag=ete strasse')).toEqual([]);
  });

  it('takes `me` for the caller, who needs a token', async () => {
    for (const field of ['playerId', 'hostId']) {
      for (const me of ['me', 'ME']) expect(await shown(route, `${field}=${me}`)).toEqual([first.id]);
      const { body } = await server.http.get(pathOf(route, `${field}=me`)).expect(401);
      expect(body).toMatchObject({ field, detail: expect.stringContaining('"me" needs a token') });
      await server.http.get(pathOf(route, `${field}=you`)).expect(400);
    }
  });
});

it('takes `me` for a tournament’s entrant or organiser', async () => {
  for (const [field, caller] of [
    ['playerId', ada],
    ['organiserId', bo],
  ] as const) {
    const { body } = await server.as(caller).get(`/v1/tournaments?${field}=ME`).expect(200);
    expect(body.items).toMatchObject([{ id: night.id }]);
    await server.http.get(`/v1/tournaments?${field}=me`).expect(401);
  }
});

it('takes `me` as an opponent, and in a path in any case', async () => {
  for (const route of ['/v1/hands', '/v1/players/{id}/analytics']) {
    expect(await shown(route, 'opponent=Me')).toEqual([first.id]);
    await server.http.get(pathOf(route, 'opponent=me')).expect(401);
  }
  for (const rest of ['', '/ratings', '/analytics']) {
    const { body } = await server.as(ada).get(`/v1/players/${ada.id}${rest}`).expect(200);
    await server.as(ada).get(`/v1/players/ME${rest}`).expect(200, body);
    await server.http.get(`/v1/players/ME${rest}`).expect(401);
  }
});

it('lists the values of each filter in OpenAPI, and takes them in any case', async () => {
  const choices = (await parameters()).filter(({ schema }) => schema.enum !== undefined);
  expect(new Set(choices.map(({ name }) => name))).toEqual(
    new Set(['status', 'preset', 'rivals', 'kind', 'groupBy', 'format']),
  );
  const others = [
    { route: '/v1/matches', name: 'rated', schema: { enum: ['true', 'false'] } },
    { route: '/v1/hands', name: 'opponent', schema: { enum: ['hard', ada.id] } },
  ];
  for (const { route, name, schema } of [...choices, ...others]) {
    const path = route
      .replace('matches/{id}', `matches/${first.id}`)
      .replace('tournaments/{id}', `tournaments/${night.id}`)
      .replace(/leagues\/.*/, `leagues/${bo.id}/Winter`);
    const ask = async (value: string) => {
      const response = await fetch(server.url + pathOf(path, `${name}=${value}`));
      return { path, name, status: response.status, text: await response.text() };
    };
    for (const value of schema.enum)
      expect(await ask(value.toUpperCase())).toEqual({ ...(await ask(value)), status: 200 });
    expect(await ask('nonsense')).toMatchObject({ status: 400 });
  }
});

describe('a tag', () => {
  const listed = async (tag: string) =>
    (await server.as(cy).get('/v1/matches').query({ tag }).expect(200)).body.items;

  it('is kept as it was written, and found after an edit', async () => {
    const { id } = await server.createMatch(cy, { seats, tags: ['ΟΔΟΣ'] });
    expect(await listed('οδος')).toMatchObject([{ id, tags: ['ΟΔΟΣ'] }]);
    await server
      .as(cy)
      .patch(`/v1/matches/${id}`)
      .send({ tags: ['Кубок'] })
      .expect(200);
    expect(await listed('КУБОК')).toMatchObject([{ id, tags: ['Кубок'] }]);
  });

  it('may be one that grows most when it is normalised', async () => {
    const marks = '\u0F73\u0F75\u0F77\u0F79\u0F81\u0344';
    const tag = Array.from({ length: 40 * 16 }, (_, index) =>
      index % 16 === 0 ? String.fromCodePoint(0x3300 + index / 16) : marks[(index ** 3 % 641) % marks.length],
    ).join('');
    const { id } = await server.createMatch(cy, { seats, tags: [tag] });
    expect(await listed(tag)).toMatchObject([{ id }]);
  });

  it('of an older release is found as written at once, and in any case once its row is rebuilt', async () => {
    await server.backend.query('UPDATE matches SET tags = $1 WHERE id = $2', [['Été Straße'], first.id]);
    expect(await listed('Été Straße')).toMatchObject([{ id: first.id }]);
    expect(await runNertz(['rebuild'], server.backend.env)).toMatchObject({ code: 0 });
    expect(await listed('ÉTÉ STRASSE')).toMatchObject([{ id: first.id, tags: ['Été Straße'] }]);
  });
});

describe('an invite code', () => {
  it('may have dashes and spaces', async () => {
    const { id, code } = await server.createMatch(ada, { seats });
    const [left, right] = [code.slice(0, 3), code.slice(3).toLowerCase()];
    const sit = (typed: string) => server.as(bo).post(`/v1/matches/${encodeURIComponent(typed)}/seats`);
    for (const gap of ['-', ' ', ' – ', '\u00A0'])
      await sit(` ${left}${gap}${right} `).expect(200, { matchId: id, seat: 1 });
    await sit(`${left}-${right}-2`).expect(404);
  });

  it('may come to `nertz bot` in two words, with a server that has no scheme', async () => {
    const { id, code } = await server.createMatch(ada, { seats });
    const bot = new Nertz(['bot', code.slice(0, 3), code.slice(3), '--url', hostAndPort()]);
    try {
      const [, matchId] = await bot.prints(/Playing seat 1 of match (\S+)\n/);
      expect(matchId).toBe(id);
    } finally {
      await bot.signal('SIGKILL');
    }
  });
});

describe('nertz token', () => {
  const token = (name: string) => runNertz(['token', name], server.backend.env);
  const ownerOf = async ({ stdout }: { stdout: string }) =>
    (await server.as({ token: stdout.trim() }).get('/v1/players/me').expect(200)).body.id;

  it('finds a name in another case, and says whose token it gives', async () => {
    const { id } = await server.signUp('Émile');
    const run = await token('ÉMILE'.normalize('NFD'));
    expect(await ownerOf(run)).toBe(id);
    expect(run.stderr).toContain(`"Émile", whose id is ${id}`);
  });

  it('prefers the name as typed, and does not choose among the others', async () => {
    const [upper, lower] = [await server.signUp('Zoë'), await server.signUp('zoë')];
    expect(await ownerOf(await token('Zoë'))).toBe(upper.id);
    expect(await ownerOf(await token('zoë'.normalize('NFD')))).toBe(lower.id);
    expect(await token('ZOË')).toMatchObject({ code: 1, stderr: expect.stringContaining('Several players') });
  });
});

describe('nertz verify', () => {
  it('takes a URL without its scheme', async () => {
    const run = await runNertz(['verify', `${hostAndPort()}/v1/matches/${first.id}`]);
    expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining(`match ${first.id}: sound`) });
  });

  it('prefers a file of that name, and reports one that is missing beside it', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'nertz-typed-'));
    const [saved, missing] = [first, second].map(({ id }) => `${hostAndPort()}/v1/matches/${id}`);
    try {
      await mkdir(dirname(join(folder, saved)), { recursive: true });
      await writeFile(join(folder, saved), (await server.http.get(`/v1/matches/${second.id}/replay`)).text);
      const main = fileURLToPath(new URL('../../dist/apps/cli/src/main.js', import.meta.url));
      const [stdout, stderr] = await new Promise<string[]>((resolve) => {
        execFile(process.execPath, [main, 'verify', saved, missing], { cwd: folder }, (_error, ...output) =>
          resolve(output),
        );
      });
      expect(stdout).toContain(`match ${second.id}: sound`);
      expect(stderr).toBe(`FAILED ${missing}: There is no such file.\n`);
    } finally {
      await rm(folder, { recursive: true });
    }
  });
});

describe('text that shows nothing', () => {
  const BLANKS = [
    '\u2800',
    '\u2800 \u200B\u2800',
    '\u3164',
    '\u115F\u1160',
    '\uFFA0',
    '\u0301\u0308',
    '\u{1D159}',
  ];

  it.each(BLANKS.map((text) => [encodeURIComponent(text), text]))('is refused: %s', async (_name, text) => {
    const refusals = [
      await server.http.post('/v1/players').send({ name: text }),
      await server.as(cy).patch('/v1/players/me').send({ name: text }),
      await server.as(cy).post('/v1/matches').send({ seats, title: text }),
      await server
        .as(cy)
        .post('/v1/matches')
        .send({ seats, tags: [text] }),
    ];
    expect(refusals.map(({ status, body }) => `${status} ${body.field}`)).toEqual(
      ['name', 'name', 'title', 'tags.0'].map((field) => `400 ${field}`),
    );
  });

  it.each(['⠁⠙⠁', 'A\u2800B', 'e\u0301', '한', 'कि', '❤️', '.'])('is not %s', async (name) => {
    expect((await server.signUp(name)).name).toBe(name);
  });

  it('keeps working where it is already stored', async () => {
    const old = { ...(await server.signUp('Old')), name: '\u2800' };
    await server.backend.query('UPDATE players SET name = $1 WHERE id = $2', [old.name, old.id]);
    const { id } = await archive.add([old, 'easy'], '2025-01-01', {
      tags: ['\u2800'],
      rules: { maxHands: 1 },
    });
    const { body } = await server.as(old).get('/v1/matches').query({ tag: '\u2800' }).expect(200);
    expect(body.items).toMatchObject([{ id }]);
    const rematch = (await server.as(old).post(`/v1/matches/${id}/rematch`)).body;
    expect([rematch.tags, rematch.seats[0].players[0].name]).toEqual([['\u2800'], '\u2800']);
  });
});
