import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Inbox1798675200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The server's own matches have the nil UUID for a host.
      ALTER TABLE matches DROP CONSTRAINT matches_host_id_fkey,
        ADD present_ids uuid[] NOT NULL DEFAULT '{}', ADD awaited_ids uuid[] NOT NULL DEFAULT '{}';

      -- Who has an inbox open at this gateway. It ends with the lease.
      ALTER TABLE gateways ADD online uuid[] NOT NULL DEFAULT '{}';

      -- A row stays for a while after it has stopped waiting, to count against further invitations.
      CREATE TABLE inbox (
        player_id uuid NOT NULL REFERENCES players,
        match_id uuid NOT NULL REFERENCES matches ON DELETE CASCADE,
        reason text NOT NULL,
        from_id uuid REFERENCES players,
        since bigint NOT NULL,
        waiting boolean NOT NULL DEFAULT true
      );
      CREATE INDEX inbox_player ON inbox (player_id, since);
      CREATE INDEX inbox_match ON inbox (match_id);
      CREATE UNIQUE INDEX inbox_waiting ON inbox (player_id, match_id) WHERE waiting;

      -- One row for each socket that seeks. It counts only while its gateway's lease holds.
      CREATE TABLE seekers (
        socket text PRIMARY KEY,
        gateway uuid NOT NULL,
        player_id uuid NOT NULL REFERENCES players,
        since bigint NOT NULL
      );
      CREATE INDEX seekers_player ON seekers (player_id);
    `);
  }

  async down(): Promise<void> {
    throw new Error('Matches without a host have no place in an earlier schema. Restore a backup instead');
  }
}
