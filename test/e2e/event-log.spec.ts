import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { createMatch } from '@nertz/domain';
import { summaryRowOf } from '@nertz/protocol';
import { EventLog, EventReader, MatchStore, migrate, openDatabase, PlayerStore } from '@nertz/store';
import pg from 'pg';
import { startEmbedded } from '#nertz/embedded';
import { freshBackend } from './backend.js';

let backend, embedded, source, reader, matches, host, one, other;
const errors = [];

beforeAll(async () => {
  backend = await freshBackend();
  embedded = backend.env.DATABASE_URL ? null : await startEmbedded(backend.env.NERTZ_DATA_DIR);
  const url = embedded?.url ?? backend.env.DATABASE_URL;
  source = await openDatabase(url, (error) => errors.push(error));
  await migrate(source);
  [reader, matches] = [new EventReader(source), new MatchStore(source)];
  host = await new PlayerStore(source).create('Ada', 'human');
  [one, other] = [0, 1].map(() => new EventLog(url, reader, (error) => errors.push(error)));
});

afterAll(async () => {
  await Promise.all([one.close(), other.close(), source.destroy()]);
  await embedded?.stop();
  await backend.remove();
});

/** A lobby that `one` owns at epoch 1, and a maker of appends to it. */
async function lobby() {
  const matchId = randomUUID();
  const seats = [{ places: [{ kind: 'open' }] }, { places: [{ kind: 'open' }] }];
  const { events, state } = createMatch({ matchId, hostId: host.id, seed: 's', seeded: true, seats }, 1000);
  const summaryRow = { ...summaryRowOf(state), wakeAt: 0 };
  await matches.create({ matchId, epoch: 1, events, owed: [], summaryRow }, one.ownerId);
  const append = (seqs: number[], { epoch = 1, title = 'new' } = {}) => ({
    matchId,
    epoch,
    events: seqs.map((seq) => ({ seq, type: 'MatchEdited', at: 1000, actedAt: 1000, title })),
    owed: [{ kind: 'facts', matchId, seq: seqs[0] }],
    summaryRow: { ...summaryRow, summary: { ...summaryRow.summary, title, tags: [title] } },
  });
  const stored = async () => ({
    seqs: (await reader.read(matchId)).map(({ seq }) => seq),
    title: (await matches.find(matchId)).title,
    owed: (await source.query('SELECT FROM owed_work WHERE match_id = $1', [matchId])).length,
  });
  return { matchId, append, stored };
}

const UNTOUCHED = { seqs: [1], title: null, owed: 0 };

describe('the commit statement', () => {
  it('writes events, summary and owed work together, and text as it is', async () => {
    const match = await lobby();
    const append = match.append([2, 3], { title: 'a\tb\n\x1e"\\{}\'$1 💜' });
    expect(await one.commit([append])).toEqual(new Set([match.matchId]));
    expect(await reader.read(match.matchId, 1)).toEqual(append.events);
    expect(await match.stored()).toEqual({ seqs: [1, 2, 3], title: append.events[0].title, owed: 1 });
  });

  it("writes nothing for an owner whose match was claimed, and still writes the others' moves", async () => {
    const [lost, kept] = [await lobby(), await lobby()];
    expect(await other.claim(lost.matchId)).toMatchObject({ epoch: 2 });
    expect(await one.commit([lost.append([2, 3]), kept.append([2])])).toEqual(new Set([kept.matchId]));
    expect(await lost.stored()).toEqual(UNTOUCHED);
    expect(await one.lost([lost.matchId, kept.matchId])).toEqual([lost.matchId]);
  });

  it('lets in neither a gap nor a stale tail', async () => {
    const match = await lobby();
    expect(await one.commit([match.append([3])])).toEqual(new Set());
    await one.commit([match.append([2])]);
    expect(await one.commit([match.append([2, 3], { title: 'stale' })])).toEqual(new Set());
    expect(await match.stored()).toEqual({ seqs: [1, 2], title: 'new', owed: 1 });
  });

  it('fails only the match with a value that the database refuses', async () => {
    const [bad, good] = [await lobby(), await lobby()];
    expect(await one.commit([bad.append([2], { title: '\0' }), good.append([2])])).toEqual(
      new Set([good.matchId]),
    );
    expect(await bad.stored()).toEqual(UNTOUCHED);
    expect(errors).toHaveLength(1);
  });
});

describe('the fence', () => {
  /** What gets into the log of a former owner's append, and of one that would leave a gap. */
  async function trespasses() {
    const [lost, skipped] = [await lobby(), await lobby()];
    await other.claim(lost.matchId);
    await one.commit([lost.append([2]), skipped.append([3])]);
    return { stale: (await lost.stored()).seqs.slice(1), gap: (await skipped.stored()).seqs.slice(1) };
  }

  it('keeps both out', async () => {
    expect(await trespasses()).toEqual({ stale: [], gap: [] });
  });

  it.each([
    ['epoch', 'match_heads.epoch = batch.epoch', { stale: [2], gap: [] }],
    ['head', 'match_heads.seq = batch.head', { stale: [], gap: [3] }],
  ])('lets one in once the check of the %s is cut from the SQL', async (_name, check, admitted) => {
    const query = Reflect.get(pg.Pool.prototype, 'query');
    const cutting = jest.spyOn(pg.Pool.prototype, 'query').mockImplementation(function (statement, values) {
      const text = (statement.text ?? statement).replace(check, 'true');
      return query.call(this, text, statement.values ?? values);
    });
    try {
      expect(await trespasses()).toEqual(admitted);
    } finally {
      cutting.mockRestore();
    }
  });
});

it('keeps a match from other gateways for as long as its owner has a lease', async () => {
  const { matchId } = await lobby();
  await one.renewLease('http://one', '');
  await source.query("UPDATE gateways SET expires_at = now() + interval '1 hour'");
  expect(await other.claim(matchId)).toEqual({ url: 'http://one', secret: one.secret });
  expect(await other.ownerless(2000, [])).not.toContain(matchId);
  await source.query("UPDATE gateways SET expires_at = now() - interval '1 second'");
  expect(await other.ownerless(2000, [])).toContain(matchId);
  expect(await other.claim(matchId)).toMatchObject({ epoch: 2, seq: 1 });
  expect(await one.renewLease('http://one', '')).toBe(false);
  expect(await one.claim(randomUUID())).toBeNull();
});

it('has nothing left to migrate', async () => {
  expect(await migrate(source)).toEqual([]);
});
