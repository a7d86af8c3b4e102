import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { codeOf } from './failures.js';

const DISK_FULL = '53100';

/** The room that the database takes, and whether it can take more. */
@Injectable()
export class SpaceStore {
  constructor(private readonly source: DataSource) {}

  async sizeInBytes(): Promise<number> {
    const [{ size }] = await this.source.query<[{ size: number }]>(
      'SELECT pg_database_size(current_database())::float8 AS size',
    );
    return size;
  }

  /** An update still fits into its page on a full disk, so only a write that needs new pages can tell. */
  async isDiskFull(): Promise<boolean> {
    try {
      await this.source.query(
        'CREATE TEMP TABLE disk_probe ON COMMIT DROP AS SELECT generate_series(1, 2000)',
      );
      return false;
    } catch (error) {
      return codeOf(error) === DISK_FULL;
    }
  }
}
