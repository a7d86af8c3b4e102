import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Reports1798178400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE hand_reports (
        match_id uuid NOT NULL,
        hand smallint NOT NULL,
        version text NOT NULL,
        built_at timestamptz NOT NULL DEFAULT now(),
        -- Null if building it failed.
        kept json,
        PRIMARY KEY (match_id, hand)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE hand_reports');
  }
}
