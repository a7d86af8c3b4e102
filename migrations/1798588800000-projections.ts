import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Projections1798588800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The version that all of a projection's rows are in. Workers rebuild one that is missing here, or differs.
      CREATE TABLE projections (name text PRIMARY KEY, version text NOT NULL);
      INSERT INTO projections VALUES ('facts', '1'), ('results', '1'), ('replay', '1'), ('reports', '1.1');

      -- The projections that a gateway's commits owe, with their versions.
      ALTER TABLE gateways ADD projections text;

      ALTER TABLE owed_work ADD failures smallint NOT NULL DEFAULT 0;

      ALTER TABLE rebuild_progress
        DROP only_row, ADD versions text, ADD locked_until timestamptz NOT NULL DEFAULT '-infinity';
      UPDATE rebuild_progress SET versions = progress ->> 'versions';
      ALTER TABLE rebuild_progress ADD PRIMARY KEY (versions);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE projections;
      ALTER TABLE gateways DROP projections;
      ALTER TABLE owed_work DROP failures;
      DELETE FROM rebuild_progress;
      ALTER TABLE rebuild_progress
        DROP versions, DROP locked_until, ADD only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row);
    `);
  }
}
