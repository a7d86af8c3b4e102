import type { Trust } from '../http/client-address.js';
import type { CorsOrigins } from '../http/cors.js';

// These are classes so that Nest can inject each by its type.

export abstract class HttpSettings {
  abstract readonly host: string;
  abstract readonly port: number;
  /** Where players reach the service, if that is not where they found it. */
  abstract readonly publicUrl: string | null;
  /** Without a public URL, invites carry this machine's address on the home network. */
  abstract readonly lan: boolean;
  /** The proxies whose `X-Forwarded-For` is believed. */
  abstract readonly trust: Trust;
  abstract readonly corsOrigins: CorsOrigins;
  /** What a newcomer must know to sign up; null on an open server. */
  abstract readonly signUpCode: string | null;
  abstract readonly version: string;
}

export abstract class LimitSettings {
  abstract readonly enforced: boolean;
  /** Whether the gateway turns work away when it is behind. */
  abstract readonly shedding: boolean;
  /** Where gateways share the counts behind their limits. */
  abstract readonly redisUrl: string | null;
}

export abstract class ClusterSettings {
  /** Tables keep connections of their own to the database. */
  abstract readonly databaseUrl: string;
  /** The folder of the embedded database; null on Postgres. */
  abstract readonly dataDir: string | null;
  /** Where other gateways reach this one; null for its own host and port. */
  abstract readonly advertiseUrl: string | null;
  /** No other gateway can be running on this database. */
  abstract readonly alone: boolean;
}
