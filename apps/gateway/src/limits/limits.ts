import type { IncomingMessage } from 'node:http';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { GatewayOptions } from '../gateway-options.js';
import { Meters } from '../metrics/meters.js';
import { CAPS, type LimitName } from './allowances.js';
import { clientAddress } from './client-address.js';
import { limitsRedis } from './limits-redis.js';
import { Rates } from './rates.js';
import { RENEW_EVERY_MS, SocketCensus } from './socket-census.js';

/** The counts that limits rest on, and the connection that shares them with other gateways. */
@Injectable()
export class Limits implements OnModuleInit, OnApplicationShutdown {
  readonly enforced: boolean;
  readonly rates: Rates;
  readonly sockets: SocketCensus;
  private readonly redis: Redis | null;
  private renewal: NodeJS.Timeout | undefined;

  constructor(
    private readonly options: GatewayOptions,
    private readonly meters: Meters,
  ) {
    const { rateLimits, redisUrl, logger } = options;
    const onError = (error: unknown): void =>
      logger.warn({ err: error }, 'Redis is away, so limits are counted in memory');
    this.enforced = rateLimits;
    this.redis = rateLimits && redisUrl !== null ? limitsRedis(redisUrl, onError) : null;
    this.rates = new Rates(this.redis, (limit, address, first) => this.met(limit, first ? address : null));
    this.sockets = new SocketCensus(this.redis, CAPS.sockets);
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

  addressOf(request: IncomingMessage): string {
    return clientAddress(request, this.options.trust);
  }

  /** Counts a refusal. Name the address, to have it logged, only where a client cannot repeat that cheaply. */
  met(limit: LimitName, address: string | null = null): void {
    this.meters.limited.inc({ limit });
    if (address !== null) this.options.logger.warn({ limit, address }, 'A client met a limit');
  }
}
