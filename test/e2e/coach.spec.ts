import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { NertzClient } from '#nertz/client';
import { coachSchema, WHOLE_MATCH } from '#nertz/protocol';
import { DrillStore } from '#nertz/store';
import { legalMoves } from '../../libs/domain/src/index.js';
import { type Account, type Played, useArchive } from './analytics-archive.js';
import { eventually, useServer } from './server.js';

const server = useServer();
const archive = useArchive(server);
const api = (player?: Account) => new NertzClient({ url: server.url, token: player?.token });
const count = async (table: string) => (await archive.source.query(`TABLE ${table}`)).length;
const SHORT = { nertzPileSize: 5, targetScore: 500 };

let ada: Account, bo: Account, listed: Played, unlisted: Played;

const place = (who: Account) => ({ kind: 'player', account: { kind: 'human', ...who } });

/** Ada plays as `easy` does, and so misses plenty. */
const played = (maxHands: number, date: string, plan = {}) =>
  archive.add([ada, 'medium'], date, { rules: { ...SHORT, maxHands }, ...plan }, 'easy');

const settledDrills = (player: Account) =>
  eventually(async () => {
    const { items, pending } = await api(player).getDrills();
    expect(pending).toBe(0);
    return items;
  });

beforeAll(async () => {
  [ada, bo] = [await server.signUp('Adalind'), await server.signUp('Bo')];
  listed = await played(3, '2026-03-01', { visibility: 'public', title: 'Cosy night', tags: ['cosy'] });
  unlisted = await played(3, '2026-03-02');
  await played(1, '2026-03-03', {
    seats: [{ places: [place(ada), place(bo)] }, { places: [{ kind: 'bot', level: 'medium' }] }],
  });
  await played(1, '2026-03-04', { seeded: true });
  await archive.release();
});

describe('the coach', () => {
  it('says when there are too few hands, and then has no report built', async () => {
    const coach = await api(bo).getCoach();
    expect(coach).toMatchObject({ hands: 0, parts: null, leaks: [], tooFew: [{ what: 'hands', have: 0 }] });
    expect(await count('hand_reports')).toBe(0);
    await server.http.get('/v1/players/me/coach').expect(401);
    await server.http.get(`/v1/players/${randomUUID()}/coach`).expect(404);
  });

  it('is built from the reports on the hands that a player played alone and in earnest', async () => {
    await server
      .as(ada)
      .get('/v1/players/me/coach')
      .expect(202, { status: 'building', handsBuilt: 0, hands: 6 });
    const coach = await api(ada).getCoach();
    expect(await count('hand_reports')).toBe(6);
    const reports = [await api().getReport(listed.id), await api().getReport(unlisted.id)];
    for (const part of ['deal', 'speed', 'choices']) {
      const mean = (reports[0].seats[0].parts[part] + reports[1].seats[0].parts[part]) / 6;
      expect(Math.abs(coach.parts[part] - mean)).toBeLessThan(0.06);
    }
    expect(coach.trend.map(({ matchId, hand }) => [matchId, hand])).toEqual(
      [listed, unlisted].flatMap(({ id }) => [1, 2, 3].map((hand) => [id, hand])),
    );
    const { example } = coach.leaks.find((leak) => leak.example !== null);
    const view = await api().getView(example.matchId, example.seq - 1);
    expect(legalMoves(view, example.seat)).toContainEqual(example.better);
    expect(await api(ada).getCoach('me', { seeded: true })).toMatchObject({ hands: 7 });
  });

  it('gives an outsider the same figures, without the id of an unlisted match', async () => {
    const { parts } = await api(ada).getCoach();
    for (const outsider of [undefined, bo]) {
      const coach = await api(outsider).getCoach(ada.id);
      expect(coach.parts).toEqual(parts);
      expect(JSON.stringify(coach)).toContain(listed.id);
      expect(JSON.stringify(coach)).not.toContain(unlisted.id);
    }
  });

  it('compares a player with people and not with bots, and builds no report of theirs', async () => {
    const quick = { rules: { nertzPileSize: 1, targetScore: 500, maxHands: 5 } };
    const others = await Promise.all(['A', 'B', 'C', 'D'].map((name) => server.signUp(name)));
    await archive.add([...others, await server.signUp('E', 'bot')], '2026-03-05', quick);
    await archive.release();
    expect(await api(ada).getCoach()).toMatchObject({
      percentiles: null,
      tooFew: [{ what: 'people', have: 4 }],
    });
    await archive.add([await server.signUp('F'), 'hard'], '2026-03-06', quick);
    await archive.release();
    const coach = await api(ada).getCoach();
    expect(coachSchema.parse(coach)).toEqual(coach);
    // The others played at the pace of `hard`.
    expect(coach).toMatchObject({
      people: 5,
      percentiles: { actionsPerMinute: 0 },
      tooFew: [],
    });
    expect(await count('hand_reports')).toBe(7);
  });

  it('leaves out a hand that a stand-in had much of, or that the player was away for', async () => {
    const change = (set: string) =>
      archive.source.query(
        `UPDATE player_hands SET ${set} WHERE match_id = $1 AND player_id = $2 AND hand = 1`,
        [listed.id, ada.id],
      );
    await change('stand_in_actions = actions');
    expect(await api(ada).getCoach()).toMatchObject({ hands: 5 });
    await change('stand_in_actions = 0, play_ms = play_ms / 2');
    expect(await api(ada).getCoach()).toMatchObject({ hands: 5 });
  });
});

describe('drills', () => {
  async function momentOf({ view }) {
    const { hands } = await api().getReport(view.matchId, { hand: view.hand });
    return hands[0].players.flatMap(({ keyMoments }) => keyMoments).find(({ seq }) => seq === view.seq + 1);
  }

  it('are simulated for a newcomer, at once, and each player has their own schedule', async () => {
    const [cy, dee] = [await server.signUp(), await server.signUp()];
    const { body } = await server.as(cy).get('/v1/players/me/drills').expect(200);
    expect(body).toMatchObject({ pending: 0, items: { length: 10, 0: { source: 'simulated', due: true } } });
    const [first, second] = body.items;
    const { best } = await api(dee).answerDrill(first.id, { move: { type: 'turn' } });
    expect(await api(cy).answerDrill(first.id, { move: best, ms: 1234.5 })).toMatchObject({
      right: true,
      review: { answers: 1, bestMs: 1235 },
    });
    expect((await api(cy).getDrills()).items[0].id).toBe(second.id);
    await server.http.get('/v1/players/me/drills').expect(401);
  });

  it('are a player’s own key moments, without their answers, names or titles', async () => {
    const drills = (await settledDrills(ada)).filter(({ source }) => source === 'own');
    expect(drills.length).toBeGreaterThan(2);
    for (const drill of drills) {
      expect(Object.keys(drill)).toEqual(['id', 'view', 'seat', 'source', 'due', 'review']);
      expect(await momentOf(drill)).toMatchObject({ playerId: ada.id, seat: drill.seat });
      const real = await api().getView(drill.view.matchId, drill.view.seq);
      const cards = ({ foundations, seats }) => [
        foundations,
        seats.map((seat) => ({ ...seat, players: [] })),
      ];
      expect(cards(drill.view)).toEqual(cards(real));
    }
    expect(JSON.stringify([drills, await archive.source.query('TABLE drills')])).not.toMatch(/Adalind|cosy/i);
  });

  it('come back first when missed, and later when found, and outlast a rebuild', async () => {
    const drill = (await settledDrills(ada))[2];
    const { made, better, sentence } = await momentOf(drill);
    const missed = await api(ada).answerDrill(drill.id, { move: made, ms: 900 });
    expect(missed).toMatchObject({ right: false, played: { sentence }, review: { step: 0, bestMs: null } });
    expect(missed.cost).toBeGreaterThan(missed.margin);
    const kept = await count('drills');
    await archive.runJob('reports', drill.view.matchId, WHOLE_MATCH);
    expect((await api(ada).getDrills()).pending).toBeGreaterThan(0);
    expect((await settledDrills(ada))[0]).toMatchObject({ id: drill.id, due: true, review: missed.review });
    expect(await count('drills')).toBe(kept);

    const typed = { ...better, card: better.card?.toLowerCase() };
    expect(await api(ada).answerDrill(drill.id.toUpperCase(), { move: typed })).toMatchObject({
      right: true,
    });
    const dueIds = async () => (await settledDrills(ada)).filter(({ due }) => due).map(({ id }) => id);
    expect(await dueIds()).not.toContain(drill.id);
    await archive.source.query('UPDATE drill_reviews SET due_at = due_at - 86400000 WHERE player_id = $1', [
      ada.id,
    ]);
    expect((await dueIds())[0]).toBe(drill.id);
  });

  it('refuse an illegal move without counting it, and anybody but their player', async () => {
    const { id, review } = (await settledDrills(ada))[1];
    const answer = (player: Account, body: object, to = id) =>
      server.as(player).post(`/v1/drills/${to}/answers`).send(body);
    const refusals = [
      await answer(ada, { move: { type: 'play', card: 'X1', as: 'AH' } }),
      await answer(ada, { move: { type: 'resign' } }),
      await answer(ada, { move: { type: 'turn' }, ms: -1 }),
      await answer(ada, { move: { type: 'turn' } }, '%00'),
      await answer(bo, { move: { type: 'turn' } }),
    ];
    expect(refusals.map(({ body }) => [body.status, body.code, body.field])).toEqual([
      [409, 'card_not_free', 'move'],
      [400, 'invalid', 'move.type'],
      [400, 'invalid', 'ms'],
      [404, 'not_found', undefined],
      [404, 'not_found', undefined],
    ]);
    expect((await settledDrills(ada))[1]).toMatchObject({ id, review });
    for (const drill of (await settledDrills(bo)).filter(({ source }) => source === 'own'))
      expect(await momentOf(drill)).toMatchObject({ playerId: bo.id });
  });

  it('go with an erased account, and a job that ends just afterwards leaves none', async () => {
    const store = new DrillStore(archive.source);
    const [{ matchId, drill }] = await store.upcoming(ada.id, 1);
    const tables = ['drill_reviews', 'drilled_hands', 'drills'];
    const rowsOf = ({ id }: Account) =>
      Promise.all(
        tables.map(
          async (table) =>
            (await archive.source.query(`SELECT FROM ${table} WHERE player_id = $1`, [id])).length,
        ),
      );
    const bos = await rowsOf(bo);
    expect(await rowsOf(ada)).not.toContain(0);
    await api(ada).eraseAccount();
    await store.keep(ada.id, { matchId, hand: drill.position.hand }, 'late', [drill]);
    expect(await store.areMade(ada.id, { matchId, hand: drill.position.hand }, 'late')).toBe(true);
    expect(
      await store.review(ada.id, 'late', () => ({ answers: 1, step: 0, dueAt: 0, bestMs: null })),
    ).toBeNull();
    expect([await rowsOf(ada), await rowsOf(bo)]).toEqual([[0, 0, 0], bos]);
  });
});
