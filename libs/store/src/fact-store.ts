import type { HandFacts, PlayerResult } from '@nertz/protocol';
import type { DataSource, EntityManager } from 'typeorm';
import { columnOf, COUNT_COLUMNS, SUMMED_REACTIONS } from './fact-columns.js';

/** What a job has worked out about one match. */
export interface MatchFacts {
  readonly version: number;
  readonly hands: readonly HandFacts[];
  /** Null until the match is over. */
  readonly results: readonly PlayerResult[] | null;
}

/** The first key of the advisory locks on matches' facts. */
const FACTS_LOCK = 1;

const KEYS = 'player_id, match_id, version, created_at, preset, seat_count, seeded, opponents, human_rivals';
const FROM_MATCH = 'match.id, $2, match.created_at, match.preset, match.seat_count, match.seeded';

/** Hands and results may come in any order, so each adds its rivals to those that are there. */
const mergeWith = (columns: readonly string[]): string => `
  ON CONFLICT (match_id, player_id) DO UPDATE SET
    ${['version', ...columns].map((column) => `${column} = excluded.${column}`).join(', ')},
    opponents = ARRAY(SELECT DISTINCT unnest(player_matches.opponents || excluded.opponents) ORDER BY 1),
    human_rivals = player_matches.human_rivals OR excluded.human_rivals`;

const SUMMED = ['hands', 'reactions', ...COUNT_COLUMNS];
const SUM_HANDS = `
  INSERT INTO player_matches (${KEYS}, ${SUMMED.join(', ')})
  SELECT player_id::uuid, ${FROM_MATCH},
    ARRAY(SELECT DISTINCT unnest(opponents) FROM player_hands AS own
      WHERE own.match_id = $1 AND own.player_id = hand.player_id ORDER BY 1),
    bool_or(human_rivals), count(*), ${SUMMED_REACTIONS},
    ${COUNT_COLUMNS.map((column) => `sum(${column})`).join(', ')}
  FROM player_hands AS hand JOIN matches AS match ON match.id = hand.match_id
  WHERE match.id = $1 AND bot IS NULL GROUP BY player_id, match.id
  ${mergeWith(SUMMED)}`;

const RESULT = ['ended_at', 'rank', 'won', 'outcome', 'unrated_reason', 'ahead_of', 'behind'];
const SET_RESULTS = `
  INSERT INTO player_matches (${KEYS}, ${RESULT.join(', ')})
  SELECT player_id, ${FROM_MATCH}, opponents, human_rivals, ${RESULT.join(', ')}
  FROM json_populate_recordset(NULL::player_matches, $3), matches AS match WHERE match.id = $1
  ${mergeWith(RESULT)}`;

const asRows = (records: readonly object[]): string =>
  JSON.stringify(
    records.map((record) =>
      Object.fromEntries(Object.entries(record).map(([name, value]) => [columnOf(name), value])),
    ),
  );

function handRows(matchId: string, { version, hands }: MatchFacts): string {
  return asRows(
    hands.flatMap(({ hand, reason, endedAt, players }) =>
      players.map(({ counts, reactionsMs: _times, ...player }) => ({
        ...player,
        ...counts,
        matchId,
        hand,
        version,
        reason,
        endedAt,
      })),
    ),
  );
}

/** Writes what is derived from hands and from the ends of matches. Writes may repeat, and come in any order. */
export class FactStore {
  constructor(private readonly source: DataSource) {}

  add(matchId: string, facts: MatchFacts): Promise<void> {
    return this.alone(matchId, (manager) => this.write(manager, matchId, facts));
  }

  /** For the facts of a whole log: once the match is over, nothing else that is stored about it stays. */
  replace(matchId: string, facts: MatchFacts): Promise<void> {
    return this.alone(matchId, async (manager) => {
      if (facts.results !== null) {
        await manager.query('DELETE FROM player_hands WHERE match_id = $1', [matchId]);
        await manager.query('DELETE FROM player_matches WHERE match_id = $1', [matchId]);
      }
      await this.write(manager, matchId, facts);
    });
  }

  async rename(matchId: string, playerId: string, name: string): Promise<void> {
    await this.alone(matchId, (manager) =>
      manager.query('UPDATE player_hands SET name = $3 WHERE match_id = $1 AND player_id = $2', [
        matchId,
        playerId,
        name,
      ]),
    );
  }

  /** Two hands written at once would each be summed without the other. */
  private alone(matchId: string, write: (manager: EntityManager) => Promise<void>): Promise<void> {
    return this.source.transaction(async (manager) => {
      await manager.query('SELECT pg_advisory_xact_lock($1, hashtext($2))', [FACTS_LOCK, matchId]);
      await write(manager);
    });
  }

  private async write(manager: EntityManager, matchId: string, facts: MatchFacts): Promise<void> {
    const { version, hands, results } = facts;
    if (hands.length > 0) {
      await manager.query('DELETE FROM player_hands WHERE match_id = $1 AND hand = ANY ($2)', [
        matchId,
        hands.map(({ hand }) => hand),
      ]);
      await manager.query(
        'INSERT INTO player_hands SELECT * FROM json_populate_recordset(NULL::player_hands, $1)',
        [handRows(matchId, facts)],
      );
      await manager.query(SUM_HANDS, [matchId, version]);
    }
    if (results !== null) await manager.query(SET_RESULTS, [matchId, version, asRows(results)]);
  }
}
