import { setTimeout as sleep } from 'node:timers/promises';
import { AdminStore, OrderStore } from '@nertz/store';
import type { DataSource } from 'typeorm';
import { openStorage, requireData, requireSchema, type Storage } from '../service/backends.js';
import { Lifetime } from '../service/lifetime.js';
import { readSettings } from '../service/settings.js';

const POLL_MS = 100;
/** How long to wait for a server that has stopped getting anywhere. */
const PATIENCE_MS = 10_000;

/** What every one of the operator's commands needs: the server's database, and a way to say what was done. */
export class Operator {
  readonly database: DataSource;
  readonly admin: AdminStore;

  private constructor(private readonly storage: Storage) {
    this.database = storage.database;
    this.admin = new AdminStore(storage.database);
  }

  static run(act: (operator: Operator) => Promise<void>): Promise<void> {
    return Lifetime.run(async (lifetime) => {
      const storage = await openStorage(requireData(readSettings(process.env)), 'either', lifetime);
      await requireSchema(storage);
      await act(new Operator(storage));
    });
  }

  /** Logs an action by id alone, so that no log keeps a name that is later erased. */
  async record(action: string, subject: string): Promise<void> {
    await this.admin.record(action, subject);
    this.storage.logger.info({ action, subject }, 'The operator acted');
  }

  /** Gives whether a running server has carried out the orders about a player or a match. */
  async isObeyed(subject: { playerId: string } | { matchId: string }): Promise<boolean> {
    const orders = new OrderStore(this.database);
    let [fewest, giveUpAt] = [Infinity, Infinity];
    for (;;) {
      const left = await orders.count(subject);
      if (left === 0) return true;
      if (left < fewest) [fewest, giveUpAt] = [left, performance.now() + PATIENCE_MS];
      if (performance.now() > giveUpAt || this.storage.embedded || !(await this.admin.isServerRunning()))
        return false;
      await sleep(POLL_MS);
    }
  }
}
