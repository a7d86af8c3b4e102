import { isOver, type Notice, placeOf, type View } from '@nertz/domain';
import { eraseFromMatch, knowsAllWhoAreNamed, unlistMatch } from '@nertz/projections';
import {
  AccountStore,
  blankTournaments,
  leaveTournaments,
  MatchStore,
  type Order,
  PlayerStore,
} from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { accepted } from '../http/refused.js';
import { Tables } from '../tables/tables.js';

/** What each kind of order does. */
@Injectable()
export class OrderActions {
  constructor(
    private readonly database: DataSource,
    private readonly tables: Tables,
    private readonly matches: MatchStore,
    private readonly players: PlayerStore,
    private readonly accounts: AccountStore,
  ) {}

  /** False if it has to be tried again later. */
  async carryOut({ kind, playerId, matchId }: Order): Promise<boolean> {
    switch (kind) {
      case 'end':
        return this.tell(matchId, { type: 'stop' }, isOver);
      case 'unlist':
        return this.unlist(matchId);
      case 'rename': {
        const player = await this.players.find(playerId);
        return (
          player === null || this.tell(matchId, { type: 'rename', playerId, name: player.name }, () => true)
        );
      }
      case 'expel':
        return (await this.players.standingOf(playerId)) === 'active' || this.expel(matchId, playerId, false);
      case 'erase':
        return this.erase(matchId, playerId);
      case 'leave':
        return this.leave(playerId);
      case 'erase_again':
        if (!(await knowsAllWhoAreNamed(this.database))) return false;
        await this.accounts.eraseAgain(playerId);
        return true;
    }
  }

  private async unlist(matchId: string): Promise<boolean> {
    const isUnlisted = (view: View): boolean => view.visibility === 'unlisted';
    if (!(await this.tell(matchId, { type: 'amend', details: { visibility: 'unlisted' } }, isUnlisted)))
      return false;
    // It ended before the order came.
    if ((await this.matches.find(matchId))?.visibility === 'public')
      await unlistMatch(this.database, matchId);
    return true;
  }

  private expel(matchId: string, playerId: string, erased: boolean): Promise<boolean> {
    const isOut = (view: View): boolean => placeOf(view, playerId)?.player.resigned ?? true;
    return this.tell(matchId, { type: 'expel', playerId, erased }, isOut);
  }

  /** The table first, since one that still had the name would write it again. */
  private async erase(matchId: string, playerId: string): Promise<boolean> {
    let expelled: boolean;
    try {
      expelled = await this.expel(matchId, playerId, true);
    } finally {
      // A match that cannot be loaded loses its names all the same.
      await eraseFromMatch(this.database, matchId, playerId);
    }
    const match = await this.matches.find(matchId);
    if (match !== null && isOver(match)) await this.tables.reread(matchId);
    return expelled;
  }

  private async leave(playerId: string): Promise<boolean> {
    const standing = await this.players.standingOf(playerId);
    if (standing !== 'active') await leaveTournaments(this.database, playerId);
    if (standing === 'erased') await blankTournaments(this.database, playerId);
    return true;
  }

  /** @param isDone During an upgrade, a gateway of an earlier release takes a new kind of notice and does nothing. */
  private async tell(matchId: string, notice: Notice, isDone: (view: View) => boolean): Promise<boolean> {
    const match = await this.matches.find(matchId);
    if (match === null || isOver(match)) return true;
    const view = accepted(await this.tables.request(matchId, notice));
    return isOver(view) || isDone(view);
  }
}
