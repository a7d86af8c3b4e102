import { dailyDateOf, type OriginRules, ORIGINS, type Refusal, refuse } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import { DailyAttemptStore, type MatchAccessRow, MatchStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { notFound, Refused } from '../http/refused.js';

const UNKNOWN_KIND = refuse('sealed', "This match's cards are not open to you.");
const SEALED = refuse(
  'sealed',
  "This is today's daily deal. Its cards stay hidden until you have played all three hands, or the day has closed.",
);
const NOT_YET_A_DEAL = refuse('sealed', 'A daily deal can be played again only once its day has closed.');

type Match = Pick<MatchAccessRow, 'origin' | 'seats'>;

/** Why a match is not open to everyone; null if it is. */
function sealOn({ origin }: Match): Refusal | null {
  // During an upgrade, a newer gateway may open a kind of match that this one does not know.
  const rules = ORIGINS[origin.kind] as OriginRules | undefined;
  if (rules === undefined) return UNKNOWN_KIND;
  return Date.now() >= rules.sealedUntil(origin) ? null : SEALED;
}

const hasPlace = ({ seats }: Match, callerId: string | null): boolean =>
  callerId !== null && seats.some(({ players }) => players.some(({ id }) => id === callerId));

/** The one check on who may see a match's cards. Every route, export and socket that shows any asks here first. */
@Injectable()
export class MatchAccess {
  constructor(
    private readonly matches: MatchStore,
    private readonly attempts: DailyAttemptStore,
  ) {}

  /** A sealed match is kept from its own player too, because its replay holds the seed of the hands to come. */
  read(matchId: string, callerId: string | null): Promise<MatchSummary | Refusal> {
    return this.check(matchId, (match) => this.sealAgainst(match, callerId));
  }

  /** A player may always join their own match: a socket is sent only the cards that have lain face up there. */
  join(matchId: string, callerId: string | null): Promise<MatchSummary | Refusal> {
    return this.check(matchId, (match) =>
      sealOn(match) === SEALED && hasPlace(match, callerId) ? null : this.sealAgainst(match, callerId),
    );
  }

  /** For dealing its cards in another match, which anyone could watch. */
  dealAgain(matchId: string): Promise<MatchSummary | Refusal> {
    return this.check(matchId, (match) => {
      const seal = sealOn(match);
      return seal === SEALED ? NOT_YET_A_DEAL : seal;
    });
  }

  /** For exports, which leave out the matches that the caller may not read. */
  async readable(matchIds: readonly string[], callerId: string | null): Promise<Map<string, MatchAccessRow>> {
    const open = new Map<string, MatchAccessRow>();
    for (const match of await this.matches.accessTo([...new Set(matchIds)]))
      if ((await this.sealAgainst(match, callerId)) === null) open.set(match.id, match);
    return open;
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

  private async check(
    matchId: string,
    refusalFor: (match: Match) => Promise<Refusal | null> | Refusal | null,
  ): Promise<MatchSummary | Refusal> {
    const match = await this.matches.find(matchId);
    return match === null ? notFound('match') : ((await refusalFor(match)) ?? match);
  }

  private async sealAgainst(match: Match, callerId: string | null): Promise<Refusal | null> {
    const seal = sealOn(match);
    const date = dailyDateOf(match);
    if (seal === null || date === null || callerId === null) return seal;
    return (await this.attempts.hasPlayedAll(callerId, date)) ? null : seal;
  }
}
