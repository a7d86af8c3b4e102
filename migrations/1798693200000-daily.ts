import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Daily1798693200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A day gets its seed with its first attempt.
      CREATE TABLE daily_deals (day date PRIMARY KEY, seed text NOT NULL);

      CREATE TABLE daily_attempts (
        player_id uuid NOT NULL REFERENCES players,
        day date NOT NULL REFERENCES daily_deals,
        match_id uuid NOT NULL UNIQUE REFERENCES matches,
        PRIMARY KEY (player_id, day)
      );

      -- Derived: one row for each attempt whose three hands were played before its day closed.
      CREATE TABLE daily_results (
        match_id uuid PRIMARY KEY REFERENCES matches,
        day date NOT NULL,
        player_id uuid NOT NULL REFERENCES players,
        kind text NOT NULL,
        lead double precision NOT NULL,
        thirds integer NOT NULL,
        ended_at bigint NOT NULL,
        ranked boolean NOT NULL
      );
      CREATE INDEX daily_results_best ON daily_results (day, kind, thirds DESC, ended_at, match_id) WHERE ranked;
      CREATE INDEX daily_results_player ON daily_results (player_id, day);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE daily_results, daily_attempts, daily_deals');
  }
}
