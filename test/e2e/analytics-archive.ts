import assert from 'node:assert';
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll } from '@jest/globals';
import type { DataSource } from 'typeorm';
import { findEmbedded } from '#nertz/embedded';
import { buildOwed, owedFor } from '#nertz/projections';
import { type Claim, MatchStore, openDatabase } from '#nertz/store';
import { appendOf } from '#nertz/table';
import { type BotLevel, fold, type MatchEvent, type MatchPlan } from '../../libs/domain/src/index.js';
import { simulated } from '../analysis/simulated.js';
import { eventually, type TestServer } from './server.js';

export type Account = Awaited<ReturnType<TestServer['signUp']>>;
export interface Played {
  id: string;
  log: MatchEvent[];
}

/** Puts finished matches into a server's log, as if they had been played there, and can run its jobs by hand. */
export class Archive {
  source!: DataSource;
  private played = 0;

  runJob(kind: string, matchId: string, seq: number) {
    return buildOwed(this.source, { kind, matchId, seq });
  }

  /** The first seat hosts, and accounts play at `level`. The work that the match owes waits for `release`. */
  async add(
    seats: (Account | BotLevel)[],
    date: string,
    plan: Partial<MatchPlan> = {},
    level: BotLevel = 'hard',
  ): Promise<Played> {
    const places = seats.map((who) =>
      typeof who === 'string'
        ? { kind: 'bot', level: who }
        : { kind: 'player', account: { kind: 'human', ...who } },
    );
    const whole = {
      matchId: randomUUID(),
      hostId: (seats[0] as Account).id,
      seed: `deal ${++this.played}`,
      seeded: false,
      rules: { targetScore: 25 },
      seats: places.map((place) => ({ places: [place] })),
      ...plan,
    } as MatchPlan;
    const players = seats.map((who) => ({ level: typeof who === 'string' ? who : level }) as const);
    return this.store(simulated(whole, players, Date.parse(date)));
  }

  async store(log: MatchEvent[], claim?: Claim): Promise<Played> {
    const id = fold(log).view.matchId;
    await new MatchStore(this.source).create(appendOf(fold(log), 1, log, owedFor), randomUUID(), claim);
    await this.source.query("UPDATE owed_work SET remind_at = 'infinity' WHERE match_id = $1", [id]);
    return { id, log };
  }

  /** Lets the server's worker do all that is owed, and waits for it. */
  async release() {
    await this.source.query('UPDATE owed_work SET remind_at = now()');
    await eventually(async () => assert.deepEqual(await this.source.query('TABLE owed_work'), []));
  }
}

/** Call it after `useServer`. */
export function useArchive(server: TestServer): Archive {
  const archive = new Archive();
  beforeAll(async () => {
    const { DATABASE_URL, NERTZ_DATA_DIR } = server.backend.env;
    archive.source = await openDatabase(DATABASE_URL ?? (await findEmbedded(NERTZ_DATA_DIR)), () => {});
  });
  afterAll(() => archive.source.destroy());
  return archive;
}

export const eventsOf = <Type extends MatchEvent['type']>(type: Type, ...matches: Played[]) =>
  matches.flatMap(({ log }) =>
    log.filter((event): event is Extract<MatchEvent, { type: Type }> => event.type === type),
  );
