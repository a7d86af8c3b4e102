import { randomUUID } from 'node:crypto';
import { isId, type Player, type PlayerWithToken } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager, In, Not, type Repository } from 'typeorm';
import { PlayerEntity } from './entities/player.entity.js';
import { searchKey } from './search-key.js';
import { hashToken, mintToken } from './tokens.js';

const PREFIX = 'nz_';

export type Standing = PlayerEntity['standing'];
export type Account = Player & { readonly standing: Standing };

const playerOf = ({ id, name, kind, createdAt }: Player): Player => ({ id, name, kind, createdAt });

/** Until the transaction ends, no other that asks the same can act for these players. */
export async function lockPlayers(manager: EntityManager, ids: readonly string[]): Promise<void> {
  await manager.query('SELECT FROM players WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE', [ids]);
}

@Injectable()
export class PlayerStore {
  private readonly rows: Repository<PlayerEntity>;

  constructor(source: DataSource) {
    this.rows = source.getRepository(PlayerEntity);
  }

  async create(name: string, kind: Player['kind']): Promise<PlayerWithToken> {
    const player = { id: randomUUID(), name, kind, createdAt: Date.now() };
    const { token, tokenHash } = mintToken(PREFIX);
    await this.rows.insert({ ...player, tokenHash, standing: 'active' });
    return { ...player, token };
  }

  async find(id: string): Promise<Player | null> {
    const [player = null] = await this.findAll([id]);
    return player;
  }

  async findAccount(id: string): Promise<Account | null> {
    const row = isId(id) ? await this.rows.findOneBy({ id }) : null;
    return row && { ...playerOf(row), standing: row.standing };
  }

  async standingOf(id: string): Promise<Standing | undefined> {
    return (await this.findAccount(id))?.standing;
  }

  async findAll(ids: readonly string[]): Promise<Player[]> {
    const wellFormed = ids.filter(isId);
    return wellFormed.length === 0 ? [] : (await this.rows.findBy({ id: In(wellFormed) })).map(playerOf);
  }

  /** The newest few players of that name or, if it is nobody's, of that name in another Unicode form or else letter case. */
  async findByName(name: string): Promise<Player[]> {
    const exact = await this.newestNamed([name]);
    if (exact.length > 0) return exact;
    const alike = await this.namesLike(name);
    const lookTheSame = alike.filter((other) => other.normalize() === name.trim().normalize());
    return this.newestNamed(lookTheSame.length > 0 ? lookTheSame : alike);
  }

  /** The newest few players of that name, in any Unicode form or letter case. */
  async findAllLike(name: string): Promise<Player[]> {
    return this.newestNamed(await this.namesLike(name));
  }

  private async newestNamed(names: string[]): Promise<Player[]> {
    const rows = await this.rows.find({
      where: { name: In(names), standing: Not('erased') },
      order: { createdAt: 'DESC' },
      take: 20,
    });
    return rows.map(playerOf);
  }

  /** This reads every name, which suits an operator's command and would not suit a route. */
  private async namesLike(name: string): Promise<string[]> {
    const key = searchKey(name);
    const rows = await this.rows.query<{ name: string }[]>('SELECT DISTINCT name FROM players');
    return rows.map((row) => row.name).filter((other) => searchKey(other) === key);
  }

  async findByToken(token: string): Promise<Account | null> {
    const [player = null] = await this.rows.query<Account[]>(
      'SELECT id, name, kind, standing, created_at::float8 AS "createdAt" FROM players WHERE token_hash = $1',
      [hashToken(token)],
    );
    return player;
  }

  async rename(id: string, name: string): Promise<void> {
    await this.rows.update({ id, standing: Not('erased') }, { name });
  }

  /** A new token for the player. The old one stops working, and gateways close its sockets. */
  async replaceToken(id: string, token = mintToken(PREFIX).token): Promise<string> {
    await this.rows.query(
      "UPDATE players SET token_hash = $2, signed_out_at = clock_timestamp() WHERE id = $1 AND standing <> 'erased'",
      [id, hashToken(token)],
    );
    return token;
  }

  /** The players who were signed out between so many milliseconds ago, each with the hash of the token that works, if any. */
  signedOut(fromMsAgo: number, toMsAgo: number): Promise<{ id: string; tokenHash: Buffer | null }[]> {
    return this.rows.query(
      `SELECT id, CASE standing WHEN 'active' THEN token_hash END AS "tokenHash" FROM players
      WHERE signed_out_at BETWEEN now() - $1 * interval '1 ms' AND now() - $2 * interval '1 ms'`,
      [fromMsAgo, toMsAgo],
    );
  }
}
