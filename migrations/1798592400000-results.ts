import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Results1798592400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE matches ADD attended boolean NOT NULL DEFAULT false, ADD result_number bigint;

      -- The order of the feed of results. Only a match that is over has no wake_at.
      CREATE SEQUENCE result_numbers;
      WITH numbered AS MATERIALIZED (
        SELECT id, nextval('result_numbers') AS number
        FROM (SELECT id FROM matches WHERE wake_at IS NULL ORDER BY (summary ->> 'endedAt')::bigint, id) AS ended
      ) UPDATE matches SET result_number = number FROM numbered WHERE matches.id = numbered.id;
      CREATE UNIQUE INDEX matches_result_number ON matches (result_number) WHERE result_number IS NOT NULL;
      CREATE INDEX matches_unnumbered ON matches (id) WHERE wake_at IS NULL AND result_number IS NULL;

      ALTER TABLE player_matches ADD outcome text, ADD unrated_reason text;
      CREATE INDEX player_matches_unranked ON player_matches (player_id, ended_at, match_id)
        WHERE ended_at IS NOT NULL AND rank IS NULL;

      -- Whether this match or an earlier one was played faster than hands can.
      ALTER TABLE rating_history ADD too_fast boolean;
      ALTER TABLE ratings ADD provisional boolean NOT NULL DEFAULT true;
      UPDATE ratings SET provisional = false WHERE matches >= 5;
      DROP INDEX ratings_best;
      CREATE INDEX ratings_best ON ratings (kind, (NOT provisional), rating, player_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE ratings DROP provisional;
      CREATE INDEX ratings_best ON ratings (kind, rating, player_id);
      ALTER TABLE rating_history DROP too_fast;
      DROP INDEX player_matches_unranked;
      ALTER TABLE player_matches DROP outcome, DROP unrated_reason;
      ALTER TABLE matches DROP attended, DROP result_number;
      DROP SEQUENCE result_numbers;
    `);
  }
}
