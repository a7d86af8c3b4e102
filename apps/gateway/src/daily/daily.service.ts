import {
  attemptStatus,
  closingOf,
  DAILY_BOTS,
  DAILY_HANDS,
  DAILY_RULES,
  dateAt,
  daysAfter,
  NO_HOST,
  type SeatPlan,
} from '@nertz/domain';
import {
  type Daily,
  type DailyAttempt,
  type DailyQuery,
  type MatchSummary,
  type Player,
  readDay,
} from '@nertz/protocol';
import { DailyAttemptStore, DailyResultStore, MatchStore, OwedWorkStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { accepted, found } from '../http/refused.js';
import { ReadBudget } from '../load/read-budget.js';
import { MatchOpener } from '../matches/matches.module.js';

const BOTS = Array.from({ length: DAILY_BOTS }, (): SeatPlan => ({
  places: [{ kind: 'bot', level: 'medium' }],
}));

@Injectable()
export class DailyService {
  constructor(
    private readonly attempts: DailyAttemptStore,
    private readonly results: DailyResultStore,
    private readonly matches: MatchStore,
    private readonly owed: OwedWorkStore,
    private readonly opener: MatchOpener,
    private readonly budget: ReadBudget,
  ) {}

  async attempt(player: Player): Promise<MatchSummary> {
    const date = dateAt(Date.now());
    const match = (await this.matchOf(player, date)) ?? (await this.open(player, date));
    // Another request, perhaps at another gateway, may have been first.
    return match ?? found(await this.matchOf(player, date), 'match');
  }

  async day(query: DailyQuery, caller: Player | null, asker: string): Promise<Daily> {
    const now = Date.now();
    const { date } = accepted(readDay(query.date ?? '', now));
    const kind = query.kind ?? caller?.kind ?? 'human';
    const closesAt = closingOf(date);
    const closed = now >= closesAt;
    const match = caller && (await this.matchOf(caller, date));
    // After the match is read, so that one which has just ended is on the list beside it.
    if (caller !== null) await this.owed.waitFor({ kinds: ['results'], playerId: caller.id });
    return this.budget.inTurn(asker, async () => ({
      date,
      closesAt,
      closed,
      ranked: await this.results.count(date, kind),
      ...accepted(await this.results.page(date, kind, query)),
      mine: caller && match && (await this.standing(caller, match, date)),
      streak: caller === null ? 0 : await this.streak(caller.id, date, closed),
    }));
  }

  private async matchOf({ id }: Player, date: string): Promise<MatchSummary | null> {
    const matchId = await this.attempts.matchIdOf(id, date);
    return matchId === null ? null : this.matches.find(matchId);
  }

  private async open(player: Player, date: string): Promise<MatchSummary | null> {
    return this.opener.open(
      {
        origin: { kind: 'daily', id: date },
        hostId: NO_HOST,
        title: 'Daily deal',
        seed: await this.attempts.seedOf(date),
        rules: DAILY_RULES,
        seats: [{ places: [{ kind: 'player', account: player }] }, ...BOTS],
      },
      this.attempts.attempting(player.id, date),
    );
  }

  private async standing(
    { id, name, kind }: Player,
    match: MatchSummary,
    date: string,
  ): Promise<DailyAttempt> {
    const { handsPlayed } = match;
    const status = attemptStatus(match, date);
    const lead = handsPlayed === DAILY_HANDS ? (match.results[0]?.lead ?? null) : null;
    const rank =
      status === 'ranked' && lead !== null ? (await this.results.count(date, kind, lead)) + 1 : null;
    return { playerId: id, name, matchId: match.id, lead, rank, status, handsPlayed };
  }

  private async streak(playerId: string, date: string, closed: boolean): Promise<number> {
    const streak = await this.results.streakUpTo(playerId, date);
    return streak > 0 || closed ? streak : this.results.streakUpTo(playerId, daysAfter(date, -1));
  }
}
