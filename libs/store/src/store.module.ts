import { type DynamicModule, Module } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { AccountStore } from './account-store.js';
import { AnalyticsStore } from './analytics-store.js';
import { BotTokenStore } from './bot-token-store.js';
import { DailyAttemptStore } from './daily-attempt-store.js';
import { DailyResultStore } from './daily-result-store.js';
import { DrillStore } from './drill-store.js';
import { EventReader } from './event-reader.js';
import { ExportStore } from './export-store.js';
import { InboxStore } from './inbox-store.js';
import { LeaderboardStore } from './leaderboard-store.js';
import { MatchStore } from './match-store.js';
import { OrderStore } from './order-store.js';
import { OwedWorkStore } from './owed-work-store.js';
import { PeopleStore } from './people-store.js';
import { PlayerStore } from './player-store.js';
import { PresenceStore } from './presence-store.js';
import { RatingStore } from './rating-store.js';
import { RecentHandStore } from './recent-hand-store.js';
import { ReplayStore } from './replay-store.js';
import { ReportStore } from './report-store.js';
import { ResultFeedStore } from './result-feed-store.js';
import { SeekerStore } from './seeker-store.js';
import { SpaceStore } from './space-store.js';
import { TournamentLog } from './tournament-log.js';
import { TournamentStore } from './tournament-store.js';

const STORES = [
  AccountStore,
  AnalyticsStore,
  BotTokenStore,
  DailyAttemptStore,
  DailyResultStore,
  DrillStore,
  EventReader,
  ExportStore,
  InboxStore,
  LeaderboardStore,
  MatchStore,
  OrderStore,
  OwedWorkStore,
  PeopleStore,
  PlayerStore,
  PresenceStore,
  RatingStore,
  RecentHandStore,
  ReplayStore,
  ReportStore,
  ResultFeedStore,
  SeekerStore,
  SpaceStore,
  TournamentLog,
  TournamentStore,
];

@Module({})
export class StoreModule {
  /** Offers the stores to a whole application. The caller opens and closes the database. */
  static on(source: DataSource): DynamicModule {
    const providers = [{ provide: DataSource, useValue: source }, ...STORES];
    return { module: StoreModule, global: true, providers, exports: [DataSource, ...STORES] };
  }
}
