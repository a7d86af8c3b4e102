import type { Refusal } from '@nertz/domain';
import type { Leader, LeaderboardQuery, Page, Skill } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { BAD_CURSOR, ID_PATTERN, keysIn, pageFrom } from './cursors.js';
import { ONLINE_IDS } from './presence-store.js';

const RANKED = `SELECT player_id, rating, mu, sigma, matches, provisional, NOT provisional AS settled,
  rank() OVER (ORDER BY NOT provisional DESC, rating DESC)::integer FROM ratings WHERE kind = $1`;

/** Sorts below every real rating. */
const UNRATED = -999_999;

/** A pattern that finds the text in any letter case. The database's own idea of case depends on its locale. */
const inAnyCase = (text: string): string =>
  Array.from(text.normalize(), (letter) => {
    const forms = [letter, letter.toLowerCase(), letter.toUpperCase()];
    return `(?:${[...new Set(forms)].map((form) => form.replace(/[!-/:-@[-`{-~]/g, '\\$&')).join('|')})`;
  }).join('');

@Injectable()
export class LeaderboardStore {
  constructor(private readonly source: DataSource) {}

  /** @param newcomer The skill of those who are online and have no rating, who are listed last when asked for. */
  async leaders(
    { kind, online, name, limit, cursor }: LeaderboardQuery,
    newcomer: Skill,
  ): Promise<Page<Leader> | Refusal> {
    const keys = cursor === undefined ? [] : keysIn(cursor, '[01]', '-?\\d{1,9}', ID_PATTERN);
    if (keys === null) return BAD_CURSOR;
    const values: unknown[] = [kind, limit + 1];
    const value = (given: unknown): string => `$${values.push(given)}`;
    const conditions = [
      ...(keys.length > 0 ? [`(settled, rating, player_id) < (${keys.map(value).join(', ')})`] : []),
      ...(online === undefined ? [] : [`player_id ${online ? 'IN' : 'NOT IN'} (SELECT id FROM online)`]),
      ...(name
        ? [`player_id IN (SELECT id FROM players WHERE normalize(name) ~ ${value(inAnyCase(name))})`]
        : []),
    ];
    const unrated = `UNION ALL SELECT id, ${UNRATED}, NULL, NULL, 0, true, false,
      (SELECT count(*)::integer + 1 FROM ratings WHERE kind = $1)
      FROM online JOIN players USING (id) WHERE kind = $1 AND NOT EXISTS (SELECT FROM ratings WHERE player_id = id)`;
    // Without a filter, the window runs down the index from the top, and stops with the page.
    const rows = await this.source.query<Leader[]>(
      `WITH online AS MATERIALIZED (${ONLINE_IDS})
      SELECT id, name, players.kind, rating, mu, sigma, matches, rank, provisional, id IN (SELECT id FROM online) AS online FROM (
        SELECT * FROM (${RANKED} ${online ? unrated : ''}) AS ranked WHERE ${['true', ...conditions].join(' AND ')}
        ORDER BY settled DESC, rating DESC, player_id DESC LIMIT $2
      ) AS page JOIN players ON id = player_id ORDER BY provisional, rating DESC, id DESC`,
      values,
    );
    return pageFrom(
      rows,
      limit,
      (leader) => (leader.matches === 0 ? { ...leader, ...newcomer } : leader),
      ({ provisional, rating, id }) => [Number(!provisional), rating, id],
    );
  }
}
