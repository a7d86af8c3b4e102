import type { BotSummons, OwedWork } from '@nertz/protocol';
import type { Broadcasts, Outlet } from '@nertz/table';
import { Injectable } from '@nestjs/common';
import type { Server } from 'socket.io';
import { GatewayOptions } from '../gateway-options.js';
import { Meters } from '../metrics/meters.js';

/** Takes what tables say to the sockets, the queues and the log. */
@Injectable()
export class TableOutlet implements Outlet {
  private server: Server | null = null;

  constructor(
    private readonly options: GatewayOptions,
    private readonly meters: Meters,
  ) {}

  attach(server: Server): void {
    this.server = server;
  }

  broadcast<Name extends keyof Broadcasts>(peerIds: string[], name: Name, message: Broadcasts[Name]): void {
    this.server?.to(peerIds).emit<string>(name, message);
  }

  // A table summons its bots until they come, and workers sweep for owed work, so a job that is lost here is only late.
  summon(summons: BotSummons): void {
    this.options.queues.summon(summons).catch((error: unknown) => this.trouble(error, summons.matchId));
  }

  owe(work: readonly OwedWork[]): void {
    this.options.queues.owe(work).catch((error: unknown) => this.trouble(error));
  }

  committed(commit: Parameters<Outlet['committed']>[0]): void {
    this.meters.committed(commit);
    this.options.logger.trace(commit, 'Committed');
  }

  trouble(error: unknown, matchId?: string): void {
    this.options.logger.error({ err: error, matchId }, 'Hosting tables failed');
  }
}
