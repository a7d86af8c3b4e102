import { BotTokenStore, MatchStore, ReplayStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';

/** Puts a finished match away: its replay is kept, and its bots' tokens are not. */
@Injectable()
export class ReplayBuilder {
  constructor(
    private readonly matches: MatchStore,
    private readonly replays: ReplayStore,
    private readonly botTokens: BotTokenStore,
  ) {}

  async build(matchId: string): Promise<void> {
    const match = await this.matches.find(matchId);
    if (match === null) return;
    await this.replays.keep(match);
    await this.botTokens.revokeAll(matchId);
  }
}
