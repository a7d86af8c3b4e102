import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The token of the latest bot sent to one place. */
@Entity('bot_tokens')
export class BotTokenEntity {
  @PrimaryColumn('uuid', { name: 'match_id' })
  matchId!: string;

  @PrimaryColumn('text', { name: 'player_id' })
  playerId!: string;

  @Column('bytea', { name: 'token_hash' })
  tokenHash!: Buffer;
}
