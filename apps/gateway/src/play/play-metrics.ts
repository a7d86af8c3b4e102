import type { CommandAck } from '@nertz/protocol';
import { Injectable } from '@nestjs/common';
import { Counter, Gauge, Registry } from 'prom-client';

@Injectable()
export class PlayMetrics {
  readonly sockets: Gauge<'kind'>;
  /** Plain numbers until a scrape, because a labelled counter hashes its labels for every command. */
  private readonly outcomes = new Map<string, number>([['ok', 0]]);

  constructor(registry: Registry) {
    const { outcomes } = this;
    new Counter({
      name: 'nertz_commands_total',
      help: "Commands answered to this gateway's clients and bots, by outcome: ok or a refusal's code",
      labelNames: ['outcome'],
      registers: [registry],
      collect(): void {
        this.reset();
        for (const [outcome, count] of outcomes) this.inc({ outcome }, count);
      },
    });
    this.sockets = new Gauge({
      name: 'nertz_sockets',
      help: "Open sockets: clients, workers' bots and other gateways' pipes",
      labelNames: ['kind'],
      registers: [registry],
    });
    for (const kind of ['client', 'bot', 'pipe']) this.sockets.set({ kind }, 0);
  }

  count(ack: CommandAck): void {
    const outcome = ack.ok ? 'ok' : ack.code;
    this.outcomes.set(outcome, (this.outcomes.get(outcome) ?? 0) + 1);
  }
}
