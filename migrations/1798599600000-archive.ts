import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Archive1798599600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A finished match's log moves here from "events": its moves gzipped in blocks, and its other events as they were.
      CREATE TABLE archived_events (LIKE events, PRIMARY KEY (match_id, seq));

      CREATE TABLE archived_moves (
        match_id uuid NOT NULL,
        block integer NOT NULL,
        version smallint NOT NULL,
        gzip bytea NOT NULL,
        PRIMARY KEY (match_id, block)
      );
    `);
  }

  async down(): Promise<void> {
    throw new Error(
      'The archive holds logs that an earlier schema has no place for. Restore a backup instead',
    );
  }
}
