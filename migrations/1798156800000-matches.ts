import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Matches1798156800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE players (
        id uuid PRIMARY KEY,
        name text NOT NULL,
        kind text NOT NULL,
        token_hash bytea NOT NULL UNIQUE,
        created_at bigint NOT NULL
      );

      CREATE TABLE matches (
        id uuid PRIMARY KEY,
        code text NOT NULL,
        rematch_id uuid,
        wake_at bigint,
        summary json NOT NULL,
        host_id uuid NOT NULL REFERENCES players,
        created_at bigint NOT NULL,
        seeded boolean NOT NULL,
        status text NOT NULL,
        visibility text NOT NULL,
        tags text[] NOT NULL,
        player_ids uuid[] NOT NULL,
        preset text NOT NULL,
        seat_count smallint NOT NULL,
        rated boolean NOT NULL,
        open boolean NOT NULL
      );
      -- Only a match that is over has no wake_at.
      CREATE UNIQUE INDEX matches_code ON matches (code) WHERE wake_at IS NOT NULL;
      CREATE INDEX matches_wake_at ON matches (wake_at) WHERE wake_at IS NOT NULL;
      CREATE INDEX matches_newest ON matches (created_at, id);
      CREATE INDEX matches_host ON matches (host_id, created_at);
      CREATE INDEX matches_players ON matches USING gin (player_ids);
      CREATE INDEX matches_tags ON matches USING gin (tags);

      -- A gateway's one lease covers all the matches that name it as their owner.
      CREATE TABLE gateways (
        id uuid PRIMARY KEY,
        url text NOT NULL,
        secret text NOT NULL,
        expires_at timestamptz NOT NULL
      );

      -- Every commit updates this row, so it is small, and its page keeps room for the next version.
      CREATE TABLE match_heads (
        match_id uuid PRIMARY KEY REFERENCES matches,
        seq integer NOT NULL,
        epoch integer NOT NULL,
        owner uuid
      ) WITH (fillfactor = 50);

      -- No foreign key: a row gets here only through its match's head, and a check for each would slow every move.
      CREATE TABLE events (
        match_id uuid NOT NULL,
        seq integer NOT NULL,
        version smallint NOT NULL,
        type text NOT NULL,
        body json NOT NULL,
        PRIMARY KEY (match_id, seq)
      );

      CREATE TABLE owed_work (
        match_id uuid NOT NULL,
        seq integer NOT NULL,
        kind text NOT NULL,
        reminders integer NOT NULL DEFAULT 0,
        remind_at timestamptz NOT NULL DEFAULT now() + interval '3 seconds',
        PRIMARY KEY (match_id, seq, kind)
      );
      CREATE INDEX owed_work_remind_at ON owed_work (remind_at);

      CREATE TABLE bot_tokens (
        match_id uuid NOT NULL REFERENCES matches,
        player_id text NOT NULL,
        token_hash bytea NOT NULL UNIQUE,
        PRIMARY KEY (match_id, player_id)
      );

      CREATE TABLE replays (
        match_id uuid PRIMARY KEY REFERENCES matches,
        version smallint NOT NULL,
        gzip bytea NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP TABLE replays, bot_tokens, owed_work, events, match_heads, gateways, matches, players',
    );
  }
}
