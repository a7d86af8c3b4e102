import type { MatchEvent } from '@nertz/domain';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** One row of the append-only log. */
@Entity('events')
export class EventEntity {
  @PrimaryColumn('uuid', { name: 'match_id' })
  matchId!: string;

  @PrimaryColumn('integer')
  seq!: number;

  /** The format that `body` is in. */
  @Column('smallint')
  version!: number;

  @Column('text')
  type!: string;

  @Column('json')
  body!: MatchEvent;
}
