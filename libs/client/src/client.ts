import type { View } from '@nertz/domain';
import type {
  Analytics,
  AnalyticsQuery,
  Coach,
  Daily,
  DailyQuery,
  DrillAnswer,
  Drills,
  DrillVerdict,
  EditQuery,
  HandRow,
  HandsQuery,
  InboxMessage,
  Leaderboard,
  LeaderboardQuery,
  MatchChanges,
  MatchQuery,
  MatchSummary,
  NewMatch,
  NewPlayer,
  Page,
  PlayerWithToken,
  Profile,
  RatingChange,
  RatingHistoryQuery,
  Replay,
  Report,
  ResultFeed,
  ResultsQuery,
  SeatRequest,
  SeatTaken,
  ServerInfo,
  Stakes,
  SummaryQuery,
  TokenChange,
} from '@nertz/protocol';
import { fetchJson, fetchResponse, type Method, parseServerUrl, type RequestOptions } from './http.js';
import { Inbox } from './inbox.js';
import { type JoinOptions, LiveTable } from './live-table.js';
import type { SubscriptionOptions } from './subscription.js';
import { Tournaments } from './tournaments.js';

export interface ClientOptions {
  /** The server's address, such as `http://127.0.0.1:3000`. */
  readonly url: string;
  /** Without one, a client can only read and watch. */
  readonly token?: string;
}

/** A route's query as a caller writes it. */
type Asked<Query> = Partial<Omit<Query, 'from' | 'to' | 'format'> & Record<'from' | 'to', string | number>>;

export type MatchListing = Asked<MatchQuery>;
export type AnalyticsOptions = Asked<AnalyticsQuery>;
export type HandListing = Asked<HandsQuery>;
export type ResultListing = Asked<ResultsQuery>;

const matchPath = (id: string, rest = ''): string => `/v1/matches/${encodeURIComponent(id)}${rest}`;

/** One player's access to one server. Every method throws a `NertzError` when it is refused. */
export class NertzClient {
  readonly url: string;
  /** Set by `signUp`, `restoreSession` and `replaceToken`. Open tables reconnect with the current one. */
  token: string | undefined;
  readonly tournaments = new Tournaments(this);

  constructor({ url, token }: ClientOptions) {
    this.url = parseServerUrl(url);
    this.token = token;
  }

  /** Any route's JSON. `path` starts with `/v1`. A GET that is answered with 202 waits for its result. */
  async request<Result = unknown>(
    method: Method,
    path: string,
    options: RequestOptions = {},
  ): Promise<Result> {
    return (await fetchJson(this, method, path, options)) as Result;
  }

  /** Any route's unread response, for CSV and NDJSON. */
  fetch(method: Method, path: string, options: RequestOptions = {}): Promise<Response> {
    return fetchResponse(this, method, path, options);
  }

  getServer(): Promise<ServerInfo> {
    return this.request('GET', '/v1/server');
  }

  /** Creates a player, and acts as them from now on. A closed server needs its `code`. */
  async signUp(player: NewPlayer): Promise<PlayerWithToken> {
    const anonymous = new NertzClient({ url: this.url });
    const created = await anonymous.request<PlayerWithToken>('POST', '/v1/players', { body: player });
    this.token = created.token;
    return created;
  }

  me(): Promise<Profile> {
    return this.request('GET', '/v1/players/me');
  }

  rename(name: string): Promise<Profile> {
    return this.request('PATCH', '/v1/players/me', { body: { name } });
  }

  /** Erases the account for good, and forgets its token. */
  async eraseAccount(): Promise<void> {
    await this.request('DELETE', '/v1/players/me');
    this.token = undefined;
  }

  /** Makes the old token useless, and uses the new one from now on. */
  async replaceToken(change?: TokenChange): Promise<PlayerWithToken> {
    const player = await this.request<PlayerWithToken>('POST', '/v1/players/me/token', { body: change });
    this.token = player.token;
    return player;
  }

  /** Keeps the token in a cookie. This and the next two are for the server's own pages, in a browser. */
  async keepSession(): Promise<void> {
    await this.request('PUT', '/v1/session');
  }

  /** Acts from now on as the player whose token is in the cookie. It gives null if there is no cookie. */
  async restoreSession({ signal }: { signal?: AbortSignal } = {}): Promise<PlayerWithToken | null> {
    const player = await this.request<PlayerWithToken | undefined>('GET', '/v1/session', { signal });
    this.token = player?.token ?? this.token;
    return player ?? null;
  }

  /** Drops the cookie. The token still works. */
  async dropSession(): Promise<void> {
    await this.request('DELETE', '/v1/session');
  }

  getPlayer(id: string): Promise<Profile> {
    return this.request('GET', `/v1/players/${encodeURIComponent(id)}`);
  }

  /** `me` stands for this client's player. */
  getAnalytics(playerId = 'me', query: AnalyticsOptions = {}): Promise<Analytics> {
    return this.request('GET', `/v1/players/${encodeURIComponent(playerId)}/analytics`, { query });
  }

  /** Newest first. */
  getRatingHistory(playerId = 'me', query: Partial<RatingHistoryQuery> = {}): Promise<Page<RatingChange>> {
    return this.request('GET', `/v1/players/${encodeURIComponent(playerId)}/ratings`, { query });
  }

  getLeaderboard(query: Partial<LeaderboardQuery> = {}): Promise<Leaderboard> {
    return this.request('GET', '/v1/leaderboard', { query });
  }

  listHands(query: HandListing = {}): Promise<Page<HandRow>> {
    return this.request('GET', '/v1/hands', { query });
  }

  createMatch(match: NewMatch): Promise<MatchSummary> {
    return this.request('POST', '/v1/matches', { body: match });
  }

  listMatches(query: MatchListing = {}): Promise<Page<MatchSummary>> {
    return this.request('GET', '/v1/matches', { query });
  }

  /** Matches in the order in which they ended. Pass the last `nextAfter` as `after`, and you miss none. */
  listResults(query: ResultListing = {}): Promise<ResultFeed> {
    return this.request('GET', '/v1/results', { query });
  }

  getMatch(idOrCode: string, query: SummaryQuery = {}): Promise<MatchSummary> {
    return this.request('GET', matchPath(idOrCode), { query: { ratings: query.ratings } });
  }

  /** What resigning or ending the match now would cost this client's player. */
  getStakes(id: string): Promise<Stakes> {
    return this.request('GET', matchPath(id, '/stakes'));
  }

  /** The view as of an event; by default the latest. */
  getView(id: string, seq?: number): Promise<View> {
    return this.request('GET', matchPath(id, '/view'), { query: { seq } });
  }

  getReplay(id: string): Promise<Replay> {
    return this.request('GET', matchPath(id, '/replay'));
  }

  /** The report on the finished hands, or on one of them. It waits while the report is being built. */
  getReport(id: string, { hand, signal }: { hand?: number; signal?: AbortSignal } = {}): Promise<Report> {
    return this.request('GET', matchPath(id, '/analysis'), { query: { hand }, signal });
  }

  /** Where a player's points went in their last 20 hands. It waits while those are being studied. */
  getCoach(
    playerId = 'me',
    { seeded, signal }: { seeded?: boolean; signal?: AbortSignal } = {},
  ): Promise<Coach> {
    return this.request('GET', `/v1/players/${encodeURIComponent(playerId)}/coach`, {
      query: { seeded },
      signal,
    });
  }

  /** Positions from this player's own key moments, or else from simulated hands. Those that are due come first. */
  getDrills(): Promise<Drills> {
    return this.request('GET', '/v1/players/me/drills');
  }

  answerDrill(id: string, answer: DrillAnswer): Promise<DrillVerdict> {
    return this.request('POST', `/v1/drills/${encodeURIComponent(id)}/answers`, { body: answer });
  }

  /** Takes an open place, or names the one already held. */
  takeSeat(idOrCode: string, seat?: number): Promise<SeatTaken> {
    return this.request('POST', matchPath(idOrCode, '/seats'), { body: { seat } });
  }

  /** With `ifSeq`, this and the next three are refused as `stale` if the seats have changed since that view. */
  editMatch(id: string, changes: MatchChanges, { ifSeq }: EditQuery = {}): Promise<MatchSummary> {
    return this.request('PATCH', matchPath(id), { body: changes, query: { ifSeq } });
  }

  /** Replaces a seat, or adds one when `seat` is the number of seats. */
  setSeat(id: string, seat: number, request: SeatRequest, { ifSeq }: EditQuery = {}): Promise<MatchSummary> {
    return this.request('PUT', matchPath(id, `/seats/${seat}`), { body: request, query: { ifSeq } });
  }

  removeSeat(id: string, seat: number, { ifSeq }: EditQuery = {}): Promise<MatchSummary> {
    return this.request('DELETE', matchPath(id, `/seats/${seat}`), { query: { ifSeq } });
  }

  /** Deals without waiting. */
  startMatch(id: string, { ifSeq }: EditQuery = {}): Promise<MatchSummary> {
    return this.request('POST', matchPath(id, '/start'), { query: { ifSeq } });
  }

  pauseMatch(id: string): Promise<MatchSummary> {
    return this.request('POST', matchPath(id, '/pause'));
  }

  resumeMatch(id: string): Promise<MatchSummary> {
    return this.request('POST', matchPath(id, '/resume'));
  }

  endMatch(id: string): Promise<MatchSummary> {
    return this.request('POST', matchPath(id, '/end'));
  }

  /** Opens the match that follows this one, and gives its summary. */
  rematch(id: string): Promise<MatchSummary> {
    return this.request('POST', matchPath(id, '/rematch'));
  }

  /** Gives back a place that was reserved for this client's player. */
  async decline(id: string): Promise<void> {
    await this.request('POST', matchPath(id, '/decline'));
  }

  /** This player's one match with today's three hands. Asking again gives the same one. */
  attemptDaily(): Promise<MatchSummary> {
    return this.request('POST', '/v1/daily/attempts');
  }

  /** A day's ranks, by default today's, with this player's attempt and streak. */
  getDaily(query: Partial<DailyQuery> = {}): Promise<Daily> {
    return this.request('GET', '/v1/daily', { query });
  }

  getInbox(): Promise<InboxMessage> {
    return this.request('GET', '/v1/players/me/inbox');
  }

  /** Opens this player's inbox over a socket of its own, which also seeks tables. It connects in the background. */
  openInbox(options: SubscriptionOptions = {}): Inbox {
    return new Inbox(this, options);
  }

  /** Joins a match over a socket of its own: as a player with a place there, otherwise as a watcher. */
  join(matchId: string, options: JoinOptions = {}): Promise<LiveTable> {
    return LiveTable.join(this, matchId, options);
  }
}
