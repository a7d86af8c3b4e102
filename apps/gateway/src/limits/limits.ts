import type { IncomingMessage } from 'node:http';
import type { Refusal } from '@nertz/domain';
import { FairQueue } from '@nertz/queue';
import { Inject, Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { Counter, Registry } from 'prom-client';
import { LOGGER } from '../dependencies/dependencies.module.js';
import { HttpSettings, LimitSettings } from '../dependencies/settings.js';
import { clientAddress } from '../http/client-address.js';
import { Lease } from '../tables/lease.js';
import { PEER_HEADER } from '../tables/peer-request.js';
import { KeyCounts } from './key-counts.js';
import { limitsRedis } from './limits-redis.js';
import { RateCounters } from './rate-counters.js';
import { CAPS, type LimitName } from './rates-and-caps.js';
import { RENEW_EVERY_MS, SocketCounts } from './socket-counts.js';

/** Far more than the rates allow for long, so only a burst ever waits. */
const ARRIVALS_SPACED_MS = 2;

/** The counts that limits rest on, and the connection that shares them with other gateways. */
@Injectable()
export class Limits implements OnModuleInit, OnApplicationShutdown {
  readonly enforced: boolean;
  readonly rates: RateCounters;
  readonly sockets: SocketCounts;
  /** The exports that each address is running at this gateway. */
  readonly exports = new KeyCounts();
  readonly slowReaders = new KeyCounts();
  private readonly arrivals = new FairQueue(Infinity, 1);
  private readonly refusals: Counter<'limit'>;
  private readonly redis: Redis | null;
  private renewal: NodeJS.Timeout | undefined;

  constructor(
    { enforced, redisUrl }: LimitSettings,
    private readonly http: HttpSettings,
    private readonly lease: Lease,
    registry: Registry,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    this.refusals = new Counter({
      name: 'nertz_limited_total',
      help: 'Refusals and dropped connections, by the limit that was met',
      labelNames: ['limit'],
      registers: [registry],
    });
    const onError = (error: unknown): void =>
      logger.warn({ err: error }, 'Redis is away, so limits are counted in memory');
    this.enforced = enforced;
    this.redis = enforced && redisUrl !== null ? limitsRedis(redisUrl, onError) : null;
    this.rates = new RateCounters(this.redis, (limit, address, first) =>
      this.met(limit, first ? address : null),
    );
    this.sockets = new SocketCounts(this.redis, CAPS.sockets);
  }

  async onModuleInit(): Promise<void> {
    if (this.redis === null) return;
    // A failure has been logged, and the connection keeps trying.
    await this.redis.connect().catch(() => {});
    this.renewal = setInterval(() => void this.sockets.renew(), RENEW_EVERY_MS);
  }

  onApplicationShutdown(): void {
    clearInterval(this.renewal);
    this.redis?.disconnect();
  }

  /** During an upgrade, a gateway of the first release passes whole requests on, and has counted them itself. */
  appliesTo(request: IncomingMessage): boolean {
    return this.enforced && !this.lease.isPeer(request.headers[PEER_HEADER]);
  }

  /** Spends one of the rate, and spreads out an address's arrivals, so that moves are served between those of a burst. */
  async arrive(rate: 'requests' | 'connections' | 'joins', address: string): Promise<Refusal | undefined> {
    const refusal = await this.rates.spend(rate, address);
    if (refusal === undefined) setTimeout(await this.arrivals.take(address), ARRIVALS_SPACED_MS);
    return refusal;
  }

  addressOf(request: IncomingMessage): string {
    return clientAddress(request, this.http.trust);
  }

  /** Counts a refusal. Name the address, to have it logged, only where a client cannot repeat that cheaply. */
  met(limit: LimitName, address: string | null = null): void {
    this.refusals.inc({ limit });
    if (address !== null) this.logger.warn({ limit, address }, 'A client met a limit');
  }
}
