import type { MigrationInterface, QueryRunner } from 'typeorm';

const COUNTS =
  `points cards_left cards_played played_from_nertz played_from_waste played_from_work nertz_cleared
  calls races_won races_lost actions turns stand_in_actions play_ms idle_ms nertz_chances nertz_delayed nertz_missed
  nertz_wait_ms spaces_filled spaces_wasted low_cards low_cards_late low_card_wait_ms turned_past`
    .split(/\s+/)
    // Without an idle timer, a hand can outlast the 24 days that an integer holds.
    .map((name) => `${name} ${name.endsWith('_ms') ? 'float8' : 'integer'} NOT NULL DEFAULT 0`)
    .join(', ');

export class Analytics1798174800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Finds who sat where in a long match without reading its moves, which never enter this index.
      CREATE INDEX events_outline ON events (match_id, seq)
        WHERE type NOT IN ('StockTurned', 'StockRecycled', 'CardPlayed', 'CardMoved', 'RaceLost');

      -- No foreign keys to matches: their checks would lock rows that commits update.
      CREATE TABLE player_hands (
        match_id uuid NOT NULL,
        hand smallint NOT NULL,
        seat smallint NOT NULL,
        player_id text COLLATE "C" NOT NULL,
        version smallint NOT NULL,
        name text NOT NULL,
        kind text NOT NULL,
        bot text,
        ended_at bigint NOT NULL,
        reason text NOT NULL,
        total integer NOT NULL,
        opponents text[] NOT NULL,
        human_rivals boolean NOT NULL,
        ${COUNTS},
        reaction_median_ms float8,
        reaction_p90_ms float8,
        reactions integer[] NOT NULL,
        PRIMARY KEY (match_id, hand, seat, player_id)
      );

      -- The sums of a player's hands in one match and, once it is over, their result. Analytics read only this.
      CREATE TABLE player_matches (
        player_id uuid NOT NULL,
        match_id uuid NOT NULL,
        version smallint NOT NULL,
        created_at bigint NOT NULL,
        preset text NOT NULL,
        seat_count smallint NOT NULL,
        seeded boolean NOT NULL,
        opponents text[] NOT NULL,
        human_rivals boolean NOT NULL,
        ended_at bigint,
        rank smallint,
        won boolean NOT NULL DEFAULT false,
        hands integer NOT NULL DEFAULT 0,
        ${COUNTS},
        reactions integer[] NOT NULL DEFAULT '{}',
        ahead_of text[] NOT NULL DEFAULT '{}',
        behind text[] NOT NULL DEFAULT '{}',
        PRIMARY KEY (match_id, player_id)
      );
      CREATE INDEX player_matches_player ON player_matches (player_id, created_at, match_id);
      CREATE INDEX player_matches_recent ON player_matches (player_id, ended_at, match_id);

      -- The numbers are the one thing here that the log cannot give again: the order in which matches were rated.
      CREATE TABLE rated_matches (
        number integer PRIMARY KEY,
        match_id uuid NOT NULL UNIQUE,
        ended_at bigint NOT NULL,
        sides json NOT NULL
      );

      CREATE TABLE rating_history (
        player_id uuid NOT NULL,
        number integer NOT NULL,
        version smallint NOT NULL,
        mu float8 NOT NULL,
        sigma float8 NOT NULL,
        rating integer NOT NULL,
        change integer NOT NULL,
        matches integer NOT NULL,
        PRIMARY KEY (player_id, number)
      );
      CREATE INDEX rating_history_number ON rating_history (number);

      -- Each player's latest row of the history.
      CREATE TABLE ratings (
        player_id uuid PRIMARY KEY,
        kind text NOT NULL,
        mu float8 NOT NULL,
        sigma float8 NOT NULL,
        rating integer NOT NULL,
        matches integer NOT NULL
      );
      CREATE INDEX ratings_best ON ratings (kind, rating, player_id);

      -- At most one row: how far an unfinished rebuild has come.
      CREATE TABLE rebuild_progress (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        progress json NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE rebuild_progress, ratings, rating_history, rated_matches, player_matches, player_hands;
      DROP INDEX events_outline;
    `);
  }
}
