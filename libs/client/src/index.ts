export type { Command, LiveEvent, Outcome, Refusal, Result, View } from '@nertz/domain';
export type {
  Analytics,
  Coach,
  CommandAck,
  Daily,
  DailyAttempt,
  DailyEntry,
  Drill,
  DrillAnswer,
  Drills,
  DrillVerdict,
  HandRow,
  InboxItem,
  Leaderboard,
  League,
  MatchChanges,
  MatchSummary,
  NewMatch,
  NewPlayer,
  NewTournament,
  Page,
  Player,
  PlayerWithToken,
  Profile,
  RatingChange,
  ReactionName,
  ReactionMessage,
  Replay,
  Report,
  ResultFeed,
  SeatRequest,
  SeatTaken,
  ServerInfo,
  Stakes,
  Standings,
  Timing,
  Tournament,
  TournamentChanges,
  TournamentStanding,
} from '@nertz/protocol';
export * from './autoplay.js';
export type { ReconnectOptions } from './backoff.js';
export * from './client.js';
export type { Closure } from './connection.js';
export * from './followed-tournament.js';
export type { Method, Query, RequestOptions } from './http.js';
export * from './inbox.js';
export * from './live-table.js';
export * from './nertz-error.js';
export type { PendingCommand } from './outbox.js';
export type { SubscriptionOptions } from './subscription.js';
export type * from './table-snapshot.js';
export type { Tournaments } from './tournaments.js';
