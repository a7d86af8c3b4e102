import { isOver, itemAt } from '@nertz/domain';
import type { MatchQuery, MatchSummary, Page, ResultFeed, ResultsQuery, SummaryQuery } from '@nertz/protocol';
import { MatchStore, ResultFeedStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { accepted, found } from '../http/refused.js';
import { ReadBudget } from '../load/read-budget.js';
import { RatingsService } from '../ratings/ratings.module.js';
import { MatchAccess } from './match-access.js';

/** Matches' summaries, as one caller may see them. */
@Injectable()
export class Summaries {
  constructor(
    private readonly matches: MatchStore,
    private readonly feed: ResultFeedStore,
    private readonly access: MatchAccess,
    private readonly ratings: RatingsService,
    private readonly budget: ReadBudget,
  ) {}

  async find(id: string, callerId: string | null, query: SummaryQuery = {}): Promise<MatchSummary> {
    const match = found(await this.matches.find(id), 'match');
    if (query.ratings && isOver(match)) await this.ratings.waitForMatch(match.id);
    return itemAt(await this.shown([match], callerId, query), 0);
  }

  async list(query: MatchQuery, callerId: string | null, asker: string): Promise<Page<MatchSummary>> {
    const page = accepted(await this.budget.inTurn(asker, () => this.matches.list(query, callerId)));
    return { ...page, items: await this.shown(page.items, callerId, query) };
  }

  async results(query: ResultsQuery, callerId: string | null, asker: string): Promise<ResultFeed> {
    const feed = await this.budget.inTurn(asker, () => this.feed.read(query, callerId));
    return { ...feed, items: await this.shown(feed.items, callerId, query) };
  }

  private async shown(
    all: MatchSummary[],
    callerId: string | null,
    { ratings }: SummaryQuery,
  ): Promise<MatchSummary[]> {
    const matches = await this.access.withoutHiddenRematches(all, callerId);
    return ratings ? this.ratings.withChanges(matches) : matches;
  }
}
