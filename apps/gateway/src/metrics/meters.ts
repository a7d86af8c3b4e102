import type { CommandAck } from '@nertz/protocol';
import type { Outlet } from '@nertz/table';
import { Injectable } from '@nestjs/common';
import { Counter, exponentialBuckets, Gauge, Histogram, type Registry } from 'prom-client';
import { GatewayOptions } from '../gateway-options.js';
import { processMetrics } from './process-metrics.js';

/** What a gateway counts as it happens. */
@Injectable()
export class Meters {
  readonly registry: Registry;
  readonly sockets: Gauge<'kind'>;
  readonly limited: Counter<'limit'>;
  readonly requests: Histogram<'method' | 'route' | 'status'>;
  private readonly commitSeconds: Histogram;
  private readonly commitEvents: Histogram;
  private readonly commitMatches: Histogram;
  /** Plain numbers until a scrape, because a labelled counter hashes its labels for every command. */
  private readonly outcomes = new Map<string, number>([['ok', 0]]);

  constructor({ queues }: GatewayOptions) {
    this.registry = processMetrics(queues);
    const registers = [this.registry];
    const histogram = (name: string, help: string, buckets: number[]): Histogram =>
      new Histogram({ name, help, buckets, registers });
    const { outcomes } = this;
    new Counter({
      name: 'nertz_commands_total',
      help: "Commands answered to this gateway's clients and bots, by outcome: ok or a refusal's code",
      labelNames: ['outcome'],
      registers,
      collect(): void {
        this.reset();
        for (const [outcome, count] of outcomes) this.inc({ outcome }, count);
      },
    });
    this.commitSeconds = histogram(
      'nertz_commit_seconds',
      'Time that one group commit took',
      exponentialBuckets(0.0005, 2, 14),
    );
    this.commitEvents = histogram(
      'nertz_commit_events',
      'Events in one commit',
      exponentialBuckets(1, 2, 13),
    );
    this.commitMatches = histogram(
      'nertz_commit_matches',
      'Matches in one commit',
      exponentialBuckets(1, 2, 11),
    );
    this.sockets = new Gauge({
      name: 'nertz_sockets',
      help: "Open sockets: clients, workers' bots and other gateways' pipes",
      labelNames: ['kind'],
      registers,
    });
    for (const kind of ['client', 'bot', 'pipe']) this.sockets.set({ kind }, 0);
    this.limited = new Counter({
      name: 'nertz_limited_total',
      help: 'Refusals and dropped connections, by the limit that was met',
      labelNames: ['limit'],
      registers,
    });
    this.requests = new Histogram({
      name: 'nertz_request_seconds',
      help: 'Time from an HTTP request to the end of its answer',
      labelNames: ['method', 'route', 'status'],
      buckets: exponentialBuckets(0.002, 4, 7),
      registers,
    });
  }

  answered(ack: CommandAck): void {
    const outcome = ack.ok ? 'ok' : ack.code;
    this.outcomes.set(outcome, (this.outcomes.get(outcome) ?? 0) + 1);
  }

  committed({ events, matches, ms }: Parameters<Outlet['committed']>[0]): void {
    this.commitSeconds.observe(ms / 1000);
    this.commitEvents.observe(events);
    this.commitMatches.observe(matches);
  }
}
