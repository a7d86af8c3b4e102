import type {
  League,
  NewTournament,
  Page,
  Standings,
  Tournament,
  TournamentChanges,
  TournamentQuery,
} from '@nertz/protocol';
import type { NertzClient } from './client.js';
import { FollowedTournament } from './followed-tournament.js';
import type { SubscriptionOptions } from './subscription.js';

const pathOf = (idOrCode: string, rest = ''): string =>
  `/v1/tournaments/${encodeURIComponent(idOrCode)}${rest}`;
const entryPath = (idOrCode: string, playerId: string): string =>
  pathOf(idOrCode, `/entries/${encodeURIComponent(playerId)}`);

/** A client's tournaments and leagues. All but `follow` take a tournament's code for its id. */
export class Tournaments {
  constructor(private readonly client: NertzClient) {}

  create(tournament: NewTournament): Promise<Tournament> {
    return this.client.request('POST', '/v1/tournaments', { body: tournament });
  }

  list(query: Partial<TournamentQuery> = {}): Promise<Page<Tournament>> {
    return this.client.request('GET', '/v1/tournaments', { query });
  }

  get(id: string): Promise<Tournament> {
    return this.client.request('GET', pathOf(id));
  }

  /** Keep an inbox open too: a round seats only those who have been online, and its table arrives there. */
  enter(id: string): Promise<Tournament> {
    return this.client.request('POST', pathOf(id, '/entries'));
  }

  /** The organiser may name anybody, who then cannot enter again. */
  withdraw(id: string, playerId = 'me'): Promise<Tournament> {
    return this.client.request('DELETE', entryPath(id, playerId));
  }

  edit(id: string, changes: TournamentChanges): Promise<Tournament> {
    return this.client.request('PATCH', pathOf(id), { body: changes });
  }

  /** From the next round on; null for none. */
  setHandicap(id: string, playerId: string, nertzPileSize: number | null): Promise<Tournament> {
    return this.client.request('PATCH', entryPath(id, playerId), { body: { nertzPileSize } });
  }

  start(id: string): Promise<Tournament> {
    return this.client.request('POST', pathOf(id, '/start'));
  }

  /** Holds the next round. */
  pause(id: string): Promise<Tournament> {
    return this.client.request('POST', pathOf(id, '/pause'));
  }

  resume(id: string): Promise<Tournament> {
    return this.client.request('POST', pathOf(id, '/resume'));
  }

  end(id: string): Promise<Tournament> {
    return this.client.request('POST', pathOf(id, '/end'));
  }

  getStandings(id: string): Promise<Standings> {
    return this.client.request('GET', pathOf(id, '/standings'));
  }

  /** With `best`, it sums only that many of each player's best nights. */
  getLeague(organiserId: string, league: string, query: { best?: number } = {}): Promise<League> {
    return this.client.request(
      'GET',
      `/v1/leagues/${encodeURIComponent(organiserId)}/${encodeURIComponent(league)}`,
      { query },
    );
  }

  /** Follows a tournament over a socket of its own. It connects in the background. */
  follow(id: string, options: SubscriptionOptions = {}): FollowedTournament {
    return new FollowedTournament(this.client, id, options);
  }
}
