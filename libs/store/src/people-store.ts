import { NO_HOST } from '@nertz/domain';
import type { Form } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { columnOf } from './fact-columns.js';

const MATCHES_EACH = 10;
const PAGE = 50;
const MOST_ACCOUNTS = 2000;

const SUMMED: readonly (keyof Form)[] = [
  'hands',
  'points',
  'actions',
  'playMs',
  'nertzChances',
  'nertzMissed',
  'nertzDelayed',
  'playedFromWaste',
  'turnedPast',
];

const formOf = (playerId: string): string => `
  SELECT ${playerId} AS "playerId", ${SUMMED.map((name) => `coalesce(sum(${columnOf(name)}), 0)::float8 AS "${name}"`).join(', ')}
  FROM (
    SELECT * FROM player_matches WHERE player_id = ${playerId} AND actions > 0 AND NOT seeded
    ORDER BY created_at DESC, match_id DESC LIMIT ${MATCHES_EACH}
  ) AS latest`;

/** How people have played in their latest matches. It reads the sums that analytics keep, and needs no report. */
@Injectable()
export class PeopleStore {
  constructor(private readonly source: DataSource) {}

  async formOf(playerId: string): Promise<Form> {
    const [form] = await this.source.query<[Form]>(formOf('$1::uuid'), [playerId]);
    return form;
  }

  /** People's accounts in short pages. Ids are random, so on a large server the first few are a fair sample. */
  async *sample(): AsyncGenerator<Form[], void> {
    let after: string | undefined = NO_HOST;
    for (let read = 0; after !== undefined && read < MOST_ACCOUNTS; read += PAGE) {
      const page: Form[] = await this.source.query<Form[]>(
        `SELECT form.* FROM (SELECT id FROM players WHERE id > $1 AND kind = 'human' AND standing = 'active' ORDER BY id LIMIT ${PAGE}) AS person,
          LATERAL (${formOf('person.id')}) AS form
        ORDER BY person.id`,
        [after],
      );
      yield page;
      after = page[PAGE - 1]?.playerId;
    }
  }
}
