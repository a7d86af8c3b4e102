import { setTimeout as sleep } from 'node:timers/promises';
import { OrderStore, type TakenOrder } from '@nertz/store';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../dependencies/dependencies.module.js';
import { Repeater } from '../dependencies/repeater.js';
import { Lease } from '../tables/lease.js';
import { OrderActions } from './order-actions.js';

const POLL_EVERY_MS = 750;
/** Leaves the database to the tables in play, between the steps of a long erasure. */
const BREAK_MS = 20;
const WAIT_AT_MOST_MS = 5000;
const WAIT_STEP_MS = 100;

/** Takes the orders that are due. Any gateway may take any of them, and each is safe to carry out twice. */
@Injectable()
export class OrderRunner implements OnModuleInit {
  constructor(
    private readonly orders: OrderStore,
    private readonly actions: OrderActions,
    private readonly lease: Lease,
    private readonly repeater: Repeater,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onModuleInit(): void {
    this.repeater.every(POLL_EVERY_MS, () => this.poll(), 'Taking orders failed');
  }

  /** Waits a few seconds at most for the orders about a player. The rest are carried out all the same. */
  async waitFor(playerId: string): Promise<void> {
    const giveUpAt = performance.now() + WAIT_AT_MOST_MS;
    while (performance.now() < giveUpAt && (await this.orders.count({ playerId })) > 0)
      await sleep(WAIT_STEP_MS);
  }

  private async poll(): Promise<number | undefined> {
    const taken = this.lease.isHeld ? await this.orders.take(Date.now()) : [];
    // One table that is out of reach must not hold up the others.
    await Promise.all(taken.map((order) => this.run(order)));
    return taken.length > 0 ? BREAK_MS : undefined;
  }

  private async run(order: TakenOrder): Promise<void> {
    const { kind, playerId, matchId } = order;
    try {
      if (!(await this.actions.carryOut(order))) return;
      await this.orders.finish(order);
      this.logger.info({ order: kind, playerId, matchId }, 'Carried out an order');
    } catch (error) {
      this.logger.error(
        { err: error, order: kind, playerId, matchId },
        'An order failed, and will be tried again',
      );
    }
  }
}
