import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Tournaments1798689600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- All but the code follows from the log, and is written with each of its events.
      CREATE TABLE tournaments (
        id uuid PRIMARY KEY,
        code text NOT NULL UNIQUE,
        organiser_id uuid NOT NULL REFERENCES players,
        created_at bigint NOT NULL,
        seq integer NOT NULL,
        status text NOT NULL,
        visibility text NOT NULL,
        league text,
        player_ids uuid[] NOT NULL,
        due_at bigint,
        summary json NOT NULL,
        standings json NOT NULL
      );
      CREATE INDEX tournaments_newest ON tournaments (created_at, id);
      CREATE INDEX tournaments_league ON tournaments (organiser_id, league);
      CREATE INDEX tournaments_players ON tournaments USING gin (player_ids);
      CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;

      CREATE TABLE tournament_events (
        tournament_id uuid NOT NULL REFERENCES tournaments,
        seq integer NOT NULL,
        version smallint NOT NULL,
        body json NOT NULL,
        PRIMARY KEY (tournament_id, seq)
      );

      -- When each player last had an inbox open, to within a minute.
      CREATE TABLE last_seen (player_id uuid PRIMARY KEY REFERENCES players, at bigint NOT NULL);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE last_seen, tournament_events, tournaments');
  }
}
