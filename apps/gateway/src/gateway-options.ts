import type { Queues } from '@nertz/queue';
import type { Logger } from 'pino';
import type { DataSource } from 'typeorm';
import type { Origins } from './http/origins.js';
import type { Trust } from './limits/client-address.js';

/** What a gateway is started with. A class, so that Nest can inject it by its type. */
export abstract class GatewayOptions {
  abstract readonly host: string;
  abstract readonly port: number;
  /** Where other gateways reach this one; null for its own host and port. */
  abstract readonly advertiseUrl: string | null;
  /** Where players reach the service, if that is not where they found it. */
  abstract readonly publicUrl: string | null;
  /** Without a public URL, invites carry this machine's address on the home network. */
  abstract readonly lan: boolean;
  abstract readonly rateLimits: boolean;
  /** Where gateways share the counts behind their limits. */
  abstract readonly redisUrl: string | null;
  /** The proxies whose `X-Forwarded-For` is believed. */
  abstract readonly trust: Trust;
  abstract readonly corsOrigins: Origins;
  /** No other gateway can be running on this database. */
  abstract readonly alone: boolean;
  abstract readonly version: string;
  abstract readonly databaseUrl: string;
  abstract readonly database: DataSource;
  abstract readonly queues: Queues;
  abstract readonly logger: Logger;
}
