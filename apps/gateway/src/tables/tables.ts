import {
  isBotMatch,
  isRefusal,
  isRunning,
  playersOf,
  type NewMatch,
  type Refusal,
  refuse,
  type View,
} from '@nertz/domain';
import { owedFor } from '@nertz/projections';
import { isId, type MatchSummary, type Owner } from '@nertz/protocol';
import { Queues } from '@nertz/queue';
import { type Claim, EventLog, MatchStore } from '@nertz/store';
import { type Client, systemClock, Table, type TableDependencies, TableRegistry } from '@nertz/table';
import { Inject, Injectable } from '@nestjs/common';
import type { Logger } from 'pino';
import { Registry } from 'prom-client';
import type { Socket } from 'socket.io';
import { LOGGER } from '../dependencies/dependencies.module.js';
import { LimitSettings } from '../dependencies/settings.js';
import { accepted, notFound, Refused } from '../http/refused.js';
import { Admission } from '../load/admission.js';
import { ReadBudget } from '../load/read-budget.js';
import { Shedding } from '../load/shedding.js';
import { Lease } from './lease.js';
import { askOwner, askToRelease, hasMoved, MOVED, type TableRequest } from './peer-request.js';
import { RemoteTable, type TableToJoin } from './remote-table.js';
import { commitMetrics, registerTableGauges } from './table-metrics.js';

const CANNOT_LOAD = refuse('unavailable', 'The match cannot be loaded now. Try again shortly.');

const WATCH_LOAD_EVERY_MS = 500;
/** Any host may seat a player, so nothing else bounds the tables that one request would load. */
const MOST_TABLES_RENAMED = 200;

type Broadcast = TableDependencies['broadcast'];

interface Hop {
  /** Another gateway has passed this on. It goes no further, so that two cannot pass it back and forth. */
  readonly fromPeer: boolean;
  /** The socket's URL names this match, so a proxy may be sending all of its sockets here. */
  readonly routed?: boolean;
}

/** This gateway's tables, and the way to another gateway's. */
@Injectable()
export class Tables {
  private readonly registry: TableRegistry;
  private broadcast: Broadcast | null = null;
  private running = false;
  private loadTimer: NodeJS.Timeout | undefined;
  private loopUse = performance.eventLoopUtilization();

  constructor(
    private readonly log: EventLog,
    private readonly lease: Lease,
    private readonly matches: MatchStore,
    private readonly admission: Admission,
    private readonly shedding: Shedding,
    budget: ReadBudget,
    queues: Queues,
    limits: LimitSettings,
    metrics: Registry,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    const recordCommit = commitMetrics(metrics, logger);
    this.registry = new TableRegistry({
      clock: systemClock,
      log,
      rateLimits: limits.enforced,
      broadcast: (clientIds, name, message) => this.broadcast?.(clientIds, name, message),
      // A table asks for its bots until they come, and workers sweep for owed work, so a job that is lost here is only late.
      requestBot: (place, botMatch) =>
        void queues
          .requestBot(place, botMatch ? 'bot-matches' : 'bots')
          .catch((error: unknown) => this.onError(error, place.matchId)),
      inTurn: (asker, read) => budget.inTurn(asker, read),
      isBehind: () => shedding.sheds('exports'),
      owedFor,
      onOwed: (work) => void queues.owe(work).catch((error: unknown) => this.onError(error)),
      onCommit(stats) {
        recordCommit(stats);
        shedding.lag.committed(stats.ms);
        shedding.crowding.committed(stats.events);
      },
      onError: (error, matchId) => this.onError(error, matchId),
    });
    registerTableGauges(metrics, this.registry);
  }

  broadcastThrough(broadcast: Broadcast): void {
    this.broadcast = broadcast;
  }

  /** Call it once the gateway listens at `url`. */
  async start(url: string): Promise<void> {
    await this.lease.take(url, () => this.closeLostTables());
    this.registry.start();
    this.loadTimer = setInterval(() => {
      this.sampleCrowding();
      this.shedWatchers();
    }, WATCH_LOAD_EVERY_MS);
    this.running = true;
  }

  /** Hands every table over: any other gateway may load them at once. */
  async stop(): Promise<void> {
    this.running = false;
    clearInterval(this.loadTimer);
    await Promise.all([this.registry.stop(), this.lease.stopRenewing()]);
    await this.log.close();
  }

  /** Writes a new match and runs it here, if there is room. Null if its claim is lost. */
  async create(match: NewMatch, claim?: Claim): Promise<MatchSummary | null> {
    const refusal = await this.admission.admit(match.state.view);
    if (refusal !== undefined) throw new Refused(refusal);
    return this.registry.create(match, (append) => this.matches.create(append, this.log.ownerId, claim));
  }

  /** Has the match's owner carry out a request, and gives the committed view that includes it. */
  async request(matchId: string, request: TableRequest, hop?: Hop): Promise<View | Refusal> {
    const answer = await this.requestOnce(matchId, request, hop);
    return hasMoved(answer) && hop?.fromPeer !== true ? this.requestOnce(matchId, request, hop) : answer;
  }

  /** The table for a socket to join, whichever gateway owns it. */
  async reach(matchId: string, socket: Socket, client: Client, hop: Hop): Promise<TableToJoin | Refusal> {
    let table = await this.open(matchId, hop);
    if ('url' in table && hop.routed === true && (await askToRelease(table, matchId)))
      table = await this.open(matchId, hop);
    if (isRefusal(table) || table instanceof Table) return table;
    return new RemoteTable(matchId, table, this.lease, socket, client);
  }

  /** Lets go of a match that nobody is at, and gives whether this gateway is now without it. */
  release(matchId: string): Promise<boolean> {
    return this.registry.releaseIfDormant(matchId);
  }

  /** Drops a finished match from its owner's memory, so that whoever is still there reads its log afresh. */
  async reread(matchId: string): Promise<void> {
    this.registry.find(matchId)?.close();
    const owner = await this.log.ownerOf(matchId);
    if (owner !== null) accepted(await askOwner(owner, matchId, { type: 'close' }));
  }

  /** The latest view, if the match is in this gateway's memory. */
  viewOf(matchId: string): View | undefined {
    return this.registry.find(matchId)?.state.view;
  }

  /** Shows a player's new name at their tables. One that this misses learns it when the player next joins. */
  async rename(playerId: string, name: string): Promise<void> {
    const ids = await this.matches.unfinishedOf(playerId, MOST_TABLES_RENAMED);
    await Promise.all(ids.map((id) => this.request(id, { type: 'rename', playerId, name })));
  }

  private async requestOnce(matchId: string, request: TableRequest, hop?: Hop): Promise<View | Refusal> {
    const table = await this.open(matchId, hop);
    if (isRefusal(table)) return table;
    if (!(table instanceof Table)) return askOwner(table, matchId, request);
    if (request.type === 'rematch') {
      table.announceRematch(request.rematchId);
      return table.state.view;
    }
    if (request.type === 'close') {
      table.close();
      return table.state.view;
    }
    const state = await table.request(request);
    return isRefusal(state) ? state : state.view;
  }

  private async open(matchId: string, hop: Hop | undefined): Promise<Table | Owner | Refusal> {
    if (!isId(matchId)) return notFound('match');
    if (!this.running) return CANNOT_LOAD;
    try {
      const opened = await this.registry.open(matchId.toLowerCase());
      if (opened === null) return notFound('match');
      return opened instanceof Table || hop?.fromPeer !== true ? opened : MOVED;
    } catch (error) {
      if (this.running) this.onError(error, matchId);
      return CANNOT_LOAD;
    }
  }

  /** The fence already keeps a lost table from writing; this sends its players to the new owner. */
  private async closeLostTables(): Promise<void> {
    const lost = await this.log.lost(this.registry.loaded.map(({ matchId }) => matchId));
    for (const matchId of lost) this.registry.find(matchId)?.close();
  }

  private sampleCrowding(): void {
    const { idle, active, utilization } = performance.eventLoopUtilization(this.loopUse);
    this.loopUse = performance.eventLoopUtilization();
    const views = this.registry.loaded.map(({ state }) => state.view);
    const withPeople = views.filter((view) => isRunning(view) && !isBotMatch(view));
    const places = withPeople.reduce((sum, view) => sum + playersOf(view).length, 0);
    this.shedding.crowding.sample(idle + active, utilization, places);
  }

  private shedWatchers(): void {
    if (!this.shedding.sheds('watchers')) return;
    for (const table of this.registry.loaded) this.shedding.count('watchers', table.shedWatchers());
  }

  private onError(error: unknown, matchId?: string): void {
    this.logger.error({ err: error, matchId }, 'A table failed');
  }
}
