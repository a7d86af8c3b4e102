import { FACTS_VERSION, finishOf, handFacts, resultsOf } from '@nertz/analysis';
import { EventReader, FactStore, MatchStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';

/** Works out what analytics are summed from. */
@Injectable()
export class FactBuilder {
  constructor(
    private readonly matches: MatchStore,
    private readonly events: EventReader,
    private readonly facts: FactStore,
  ) {}

  async buildHand(matchId: string, endedSeq: number): Promise<void> {
    const match = await this.matches.find(matchId);
    const events = await this.events.readHand(matchId, endedSeq);
    const ended = events.at(-1);
    if (match === null || ended?.type !== 'HandEnded') return;
    await this.facts.add(match, {
      version: FACTS_VERSION,
      hands: handFacts(events, ended.hand),
      results: null,
    });
  }

  async buildResults(matchId: string): Promise<void> {
    const match = await this.matches.find(matchId);
    if (match === null) return;
    const finish = finishOf(await this.events.read(matchId));
    await this.facts.add(match, { version: FACTS_VERSION, hands: [], results: resultsOf(finish) });
  }
}
