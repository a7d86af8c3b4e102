import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Drills1798718400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Derived: the hands whose key moments have been made into one player's drills.
      CREATE TABLE drilled_hands (
        match_id uuid NOT NULL,
        hand smallint NOT NULL,
        player_id uuid NOT NULL REFERENCES players,
        version text NOT NULL,
        PRIMARY KEY (match_id, hand, player_id)
      );
      CREATE INDEX drilled_hands_player ON drilled_hands (player_id);

      -- A drill holds only cards and prices, and no name or title. It outlasts a rebuild, as its reviews do.
      CREATE TABLE drills (
        id text COLLATE "C" PRIMARY KEY,
        player_id uuid NOT NULL REFERENCES players,
        match_id uuid NOT NULL,
        match_created_at bigint NOT NULL,
        seq integer NOT NULL,
        drill json NOT NULL
      );
      CREATE INDEX drills_newest ON drills (player_id, match_created_at, seq);

      -- The drill is the player's own, or a simulated one, which is in no table.
      CREATE TABLE drill_reviews (
        player_id uuid NOT NULL REFERENCES players,
        drill_id text COLLATE "C" NOT NULL,
        answers integer NOT NULL,
        step smallint NOT NULL,
        due_at bigint NOT NULL,
        best_ms integer,
        PRIMARY KEY (player_id, drill_id)
      );
      CREATE INDEX drill_reviews_due ON drill_reviews (player_id, due_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE drill_reviews, drills, drilled_hands');
  }
}
