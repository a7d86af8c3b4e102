import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The replay of a finished match, as gzipped JSON. */
@Entity('replays')
export class ReplayEntity {
  @PrimaryColumn('uuid', { name: 'match_id' })
  matchId!: string;

  @Column('smallint')
  version!: number;

  @Column('bytea')
  gzip!: Buffer;
}
