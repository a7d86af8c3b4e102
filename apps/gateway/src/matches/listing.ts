import { refuse, type Visibility } from '@nertz/domain';
import { unlistMatch } from '@nertz/projections';
import { AdminStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Refused } from '../http/refused.js';

const UNLISTED = refuse('barred', "The server's operator has unlisted it, so it cannot be made public.", {
  field: 'visibility',
});

/** The changes of visibility that a match's or a tournament's own rules know nothing of. */
@Injectable()
export class Listing {
  constructor(private readonly database: DataSource) {}

  async requireAllowed(id: string, wanted: Visibility | undefined): Promise<void> {
    if (wanted === 'public' && (await new AdminStore(this.database).hasUnlisted(id)))
      throw new Refused(UNLISTED);
  }

  unlistFinished(matchId: string): Promise<void> {
    return unlistMatch(this.database, matchId);
  }
}
