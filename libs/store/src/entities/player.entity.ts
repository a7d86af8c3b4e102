import { Column, Entity, PrimaryColumn } from 'typeorm';
import { milliseconds } from './columns.js';

@Entity('players')
export class PlayerEntity {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  name!: string;

  @Column('text')
  kind!: 'human' | 'bot';

  @Column('text')
  standing!: 'active' | 'banned' | 'erased';

  @Column('bytea', { name: 'token_hash' })
  tokenHash!: Buffer;

  @Column(milliseconds('created_at'))
  createdAt!: number;
}
