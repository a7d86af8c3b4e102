import { randomBytes } from 'node:crypto';
import { FORMER_PLAYER } from '@nertz/domain';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { AdminStore } from './admin-store.js';
import { giveOrder, orderAtMatches } from './order-store.js';
import type { Standing } from './player-store.js';
import { refreshRatings } from './rating-writer.js';

/** Longer than any request or job that had read a name before its erasure can take to write it somewhere. */
export const ERASE_AGAIN_AFTER_MS = 600_000;

/** The tables whose rows, by their `player_id`, are one player's own and no part of anybody's result. */
const OWN_TABLES = ['drill_reviews', 'drilled_hands', 'drills', 'inbox', 'last_seen', 'seekers'];

/** False if the player is erased, or has that standing already. */
async function setStanding(manager: EntityManager, id: string, standing: Standing): Promise<boolean> {
  const [, changed] = await manager.query<[unknown, number]>(
    "UPDATE players SET standing = $2, signed_out_at = clock_timestamp() WHERE id = $1 AND standing NOT IN ($2, 'erased')",
    [id, standing],
  );
  await refreshRatings(manager, [id]);
  return changed === 1;
}

async function withdrawInvitations(manager: EntityManager, id: string): Promise<void> {
  await manager.query("DELETE FROM inbox WHERE from_id = $1 AND reason = 'invited'", [id]);
}

async function orderErasure(manager: EntityManager, playerId: string): Promise<void> {
  for (const table of OWN_TABLES)
    await manager.query(`DELETE FROM ${table} WHERE player_id = $1`, [playerId]);
  await orderAtMatches(manager, 'erase', playerId);
  await giveOrder(manager, { kind: 'leave', playerId });
}

/** Bans, renames and erases accounts. Each is one transaction, which leaves orders for all that takes longer. */
@Injectable()
export class AccountStore {
  constructor(private readonly source: DataSource) {}

  /** False if the player was banned already. */
  ban(playerId: string): Promise<boolean> {
    return this.source.transaction(async (manager) => {
      if (!(await setStanding(manager, playerId, 'banned'))) return false;
      await manager.query('DELETE FROM seekers WHERE player_id = $1', [playerId]);
      await withdrawInvitations(manager, playerId);
      await orderAtMatches(manager, 'expel', playerId);
      await giveOrder(manager, { kind: 'leave', playerId });
      return true;
    });
  }

  /** False if the player was not banned. */
  unban(playerId: string): Promise<boolean> {
    return this.source.transaction((manager) => setStanding(manager, playerId, 'active'));
  }

  /** For a process that has no tables to tell. */
  rename(playerId: string, name: string): Promise<void> {
    return this.source.transaction(async (manager) => {
      await manager.query("UPDATE players SET name = $2 WHERE id = $1 AND standing <> 'erased'", [
        playerId,
        name,
      ]);
      await orderAtMatches(manager, 'rename', playerId);
    });
  }

  /** @param action How to log it, so that an operator who restores a backup can erase the account again. */
  erase(playerId: string, action?: 'erase_self'): Promise<void> {
    return this.source.transaction(async (manager) => {
      if (action !== undefined) await new AdminStore(manager).record(action, playerId);
      await setStanding(manager, playerId, 'erased');
      await manager.query('UPDATE players SET name = $2, token_hash = $3 WHERE id = $1', [
        playerId,
        FORMER_PLAYER,
        randomBytes(32),
      ]);
      await withdrawInvitations(manager, playerId);
      await orderErasure(manager, playerId);
      await giveOrder(manager, { kind: 'erase_again', playerId }, Date.now() + ERASE_AGAIN_AFTER_MS);
    });
  }

  eraseAgain(playerId: string): Promise<void> {
    return this.source.transaction((manager) => orderErasure(manager, playerId));
  }
}
