import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Removals1798596000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Matches that are gone from "matches", and that may still have rows in other tables.
      CREATE TABLE removed_matches (match_id uuid PRIMARY KEY, removed_at bigint NOT NULL);
      CREATE INDEX removed_matches_removed_at ON removed_matches (removed_at);

      CREATE INDEX matches_bots_alone ON matches (created_at) WHERE wake_at IS NULL AND player_ids = '{}';
      CREATE INDEX matches_rematch ON matches (rematch_id) WHERE rematch_id IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX matches_rematch, matches_bots_alone; DROP TABLE removed_matches');
  }
}
