import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Accounts1798714800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- An erased player's row stays, without a name or a token, because other players' results point to it.
      ALTER TABLE players ADD standing text NOT NULL DEFAULT 'active', ADD signed_out_at timestamptz;
      CREATE INDEX players_signed_out ON players (signed_out_at) WHERE signed_out_at IS NOT NULL;
      CREATE INDEX players_banned ON players (id) WHERE standing = 'banned';

      -- The revision rises when a match's past changes: by an erasure, or by an amendment after its end.
      ALTER TABLE matches ADD former_ids uuid[] NOT NULL DEFAULT '{}',
        ADD amendments text[] NOT NULL DEFAULT '{}', ADD revision integer NOT NULL DEFAULT 0;
      CREATE INDEX matches_former_players ON matches USING gin (former_ids) WHERE former_ids <> '{}';

      -- What gateways have still to do for an operator or an erasure. An id that does not apply is the nil UUID.
      CREATE TABLE orders (
        kind text NOT NULL,
        player_id uuid NOT NULL,
        match_id uuid NOT NULL,
        due_at bigint NOT NULL,
        tries integer NOT NULL DEFAULT 0,
        PRIMARY KEY (player_id, match_id, kind)
      );
      CREATE INDEX orders_due ON orders (due_at);

      -- It holds ids and no names, so that erasing leaves it alone.
      CREATE TABLE admin_log (at bigint NOT NULL, action text NOT NULL, subject uuid NOT NULL);
      CREATE INDEX admin_log_subject ON admin_log (subject);
    `);
  }

  async down(): Promise<void> {
    throw new Error('An earlier schema has no place for bans and amendments. Restore a backup instead');
  }
}
