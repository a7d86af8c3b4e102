import { type OriginRules, ORIGINS, type Refusal, refuse } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import { type MatchAccessRow, MatchStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { notFound, Refused } from '../http/refused.js';

const SEALED = refuse('sealed', "This match's cards are not open to you.");

function mayRead(
  { origin, seats }: Pick<MatchAccessRow, 'origin' | 'seats'>,
  callerId: string | null,
): boolean {
  // During an upgrade, a newer gateway may open a kind of match that this one does not know.
  const rules = ORIGINS[origin.kind] as OriginRules | undefined;
  return rules?.mayRead(callerId, seats) ?? false;
}

/** The one check on who may see a match's cards. Every route, export and socket that shows any asks here first. */
@Injectable()
export class MatchAccess {
  constructor(private readonly matches: MatchStore) {}

  async read(matchId: string, callerId: string | null): Promise<MatchSummary | Refusal> {
    const match = await this.matches.find(matchId);
    if (match === null) return notFound('match');
    return mayRead(match, callerId) ? match : SEALED;
  }

  /** For exports, which leave out the matches that the caller may not read. */
  async readable(matchIds: readonly string[], callerId: string | null): Promise<Set<string>> {
    const matches = await this.matches.accessTo([...new Set(matchIds)]);
    return new Set(matches.filter((match) => mayRead(match, callerId)).map(({ id }) => id));
  }

  /** Takes out each `rematchId` that would lead a stranger from a public match to an unlisted one. */
  async withoutHiddenRematches(
    matches: readonly MatchSummary[],
    callerId: string | null,
  ): Promise<MatchSummary[]> {
    const ids = matches.flatMap(({ id, visibility, rematchId }) =>
      visibility === 'public' && rematchId ? [id, rematchId] : [],
    );
    const rows = new Map(
      (ids.length === 0 ? [] : await this.matches.accessTo(ids)).map((row) => [row.id, row]),
    );
    const isOwn = (row?: MatchAccessRow): boolean =>
      row !== undefined && callerId !== null && (row.hostId === callerId || row.playerIds.includes(callerId));
    return matches.map((match) => {
      const { rematchId = '', ...without } = match;
      const rematch = match.visibility === 'public' ? rows.get(rematchId) : undefined;
      return rematch?.visibility === 'unlisted' && !isOwn(rematch) && !isOwn(rows.get(match.id))
        ? without
        : match;
    });
  }

  /** Nothing of a hand is given out while it is in play. */
  requireFinished({ handsPlayed }: MatchSummary, hand: number, field: string): void {
    if (hand <= handsPlayed) return;
    const message = `${field}: Hand ${hand} has not finished. Finished hands: ${handsPlayed}.`;
    throw new Refused(refuse('not_found', message, { field }));
  }
}
