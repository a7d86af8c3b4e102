import {
  FACTS_VERSION,
  type Finish,
  finishOf,
  handFacts,
  rateMatch,
  RATINGS_VERSION,
  resultsOf,
  sidesOf,
} from '@nertz/analysis';
import { isOver } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import { EventReader, FactStore, MatchStore, type Rater, RatingLedger } from '@nertz/store';
import { Injectable } from '@nestjs/common';

export const RATER: Rater = { version: RATINGS_VERSION, rate: rateMatch };

/** Works out what analytics are summed from, and rates matches. */
@Injectable()
export class FactBuilder {
  constructor(
    private readonly matches: MatchStore,
    private readonly events: EventReader,
    private readonly facts: FactStore,
    private readonly ratings: RatingLedger,
  ) {}

  async buildHand(matchId: string, endedSeq: number): Promise<void> {
    const events = await this.events.readHand(matchId, endedSeq);
    const ended = events.at(-1);
    if (ended?.type !== 'HandEnded') return;
    await this.facts.add(matchId, {
      version: FACTS_VERSION,
      hands: handFacts(events, ended.hand),
      results: null,
    });
  }

  async buildResults(matchId: string): Promise<void> {
    const match = await this.matches.find(matchId);
    if (match === null) return;
    const finish = finishOf(await this.events.read(matchId));
    await this.facts.add(matchId, { version: FACTS_VERSION, hands: [], results: resultsOf(finish) });
    if (match.rated) await this.rate(match, finish);
  }

  /** Everything about a match at once. If it is still being played, its later hands have their own jobs. */
  async rebuild(match: MatchSummary): Promise<void> {
    const events = await this.events.read(match.id);
    const finish = isOver(match) ? finishOf(events) : null;
    const results = finish && resultsOf(finish);
    await this.facts.replace(match.id, { version: FACTS_VERSION, hands: handFacts(events), results });
    if (finish !== null) await this.rate(match, finish);
  }

  private rate(match: MatchSummary, finish: Finish): Promise<void> {
    return this.ratings.enter(match, match.rated ? sidesOf(finish) : [], RATER);
  }
}
