import { monitorEventLoopDelay } from 'node:perf_hooks';
import { type Refusal, refuse } from '@nertz/domain';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Counter, Gauge, Registry } from 'prom-client';
import { ClusterSettings, LimitSettings } from '../dependencies/settings.js';
import { Crowding } from './crowding.js';
import { Lag } from './lag.js';

/** The lag from which each kind of work is turned away. Moves and returning players never are. */
export const SHED_FROM_MS = { exports: 30, watchers: 40, matches: 50 } as const;
export type Sheddable = keyof typeof SHED_FROM_MS;

/** The rest is for the ends of hands, the collection of garbage, and tables that are open but not yet playing. */
export const FULL_FROM_SHARE = 0.65;
/** The embedded database's thread needs about as much time again, on the same cores. */
const EMBEDDED_FULL_FROM_SHARE = 0.5;
/** Moves share ticks, so this close to full, crowding grows more slowly than the tables do, and warns late. */
const NEARLY_FULL_WITHIN_SHARE = 0.2;

const SAMPLE_EVERY_MS = 100;
const RESOLUTION_MS = 10;
const RETRY_AFTER_MS = 5000;

const TURNED_AWAY: Record<Sheddable, string> = {
  exports: 'starts no exports',
  watchers: 'takes no watchers',
  matches: 'opens no new matches',
};

/** Knows how far behind this gateway is, and what it turns away for that. */
@Injectable()
export class Shedding implements OnModuleInit, OnApplicationShutdown {
  readonly enabled: boolean;
  readonly lag = new Lag();
  readonly crowding = new Crowding();
  private readonly fullFromShare: number;
  private readonly loopDelay = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
  private readonly shed: Counter<'work'>;
  private sampling: NodeJS.Timeout | undefined;

  constructor(settings: LimitSettings, { dataDir }: ClusterSettings, registry: Registry) {
    const { lag, crowding } = this;
    this.enabled = settings.shedding;
    this.fullFromShare = dataDir === null ? FULL_FROM_SHARE : EMBEDDED_FULL_FROM_SHARE;
    this.shed = new Counter({
      name: 'nertz_shed_total',
      help: 'Exports, watchers and new matches that were turned away because the gateway was behind',
      labelNames: ['work'],
      registers: [registry],
    });
    new Gauge({
      name: 'nertz_lag_seconds',
      help: 'How long moves wait because the gateway or its database is busy',
      registers: [registry],
      collect(): void {
        this.set(lag.ms / 1000);
      },
    });
    new Gauge({
      name: 'nertz_crowding_ratio',
      help: "The share of the gateway's time that tables with people at them take",
      registers: [registry],
      collect(): void {
        this.set(crowding.share);
      },
    });
  }

  onModuleInit(): void {
    this.loopDelay.enable();
    this.sampling = setInterval(() => {
      this.lag.sample(performance.now(), Math.max(0, this.loopDelay.max / 1e6 - RESOLUTION_MS));
      this.loopDelay.reset();
    }, SAMPLE_EVERY_MS);
  }

  onApplicationShutdown(): void {
    clearInterval(this.sampling);
    this.loopDelay.disable();
  }

  get isFull(): boolean {
    return this.crowding.share >= this.fullFromShare;
  }

  get isNearlyFull(): boolean {
    return this.crowding.share >= this.fullFromShare - NEARLY_FULL_WITHIN_SHARE;
  }

  sheds(work: Sheddable): boolean {
    return this.enabled && this.lag.ms >= SHED_FROM_MS[work];
  }

  /** The refusal for work that is being shed now. */
  check(work: Sheddable): Refusal | undefined {
    return this.sheds(work) ? this.refuse(work) : undefined;
  }

  refuse(work: Sheddable): Refusal {
    this.count(work, 1);
    const message = `The server is very busy, and ${TURNED_AWAY[work]} just now. Try again shortly.`;
    return refuse('unavailable', message, { retryAfterMs: RETRY_AFTER_MS });
  }

  count(work: Sheddable, amount: number): void {
    this.shed.inc({ work }, amount);
  }
}
