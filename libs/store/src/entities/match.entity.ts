import type { LogSummary } from '@nertz/protocol';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { milliseconds } from './columns.js';

/** A match's summary. The columns after `summary` repeat parts of it, for filters. */
@Entity('matches')
export class MatchEntity {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  code!: string;

  @Column('uuid', { name: 'rematch_id', nullable: true })
  rematchId!: string | null;

  @Column(milliseconds('wake_at', true))
  wakeAt!: number | null;

  @Column('json')
  summary!: LogSummary;

  @Column('uuid', { name: 'host_id' })
  hostId!: string;

  @Column(milliseconds('created_at'))
  createdAt!: number;

  @Column('boolean')
  seeded!: boolean;

  @Column('text')
  status!: string;

  @Column('text')
  visibility!: string;

  /** The `searchKey` of each. */
  @Column('text', { array: true })
  tags!: string[];

  @Column('uuid', { name: 'player_ids', array: true })
  playerIds!: string[];

  @Column('uuid', { name: 'former_ids', array: true })
  formerIds!: string[];

  @Column('text')
  preset!: string;

  @Column('smallint', { name: 'seat_count' })
  seatCount!: number;

  @Column('boolean')
  rated!: boolean;

  @Column('boolean')
  open!: boolean;

  @Column('boolean')
  attended!: boolean;

  @Column('uuid', { name: 'present_ids', array: true })
  presentIds!: string[];

  @Column('uuid', { name: 'awaited_ids', array: true })
  awaitedIds!: string[];
}
