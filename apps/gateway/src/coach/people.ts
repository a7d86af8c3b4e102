import { FEWEST_HANDS } from '@nertz/analysis';
import type { Form } from '@nertz/protocol';
import { PeopleStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { ReadBudget } from '../load/read-budget.js';

/** A sample of more accounts than this is kept for a while. A smaller one is cheap, and each newcomer changes it. */
const FEW_ACCOUNTS = 100;
const KEPT_MS = 300_000;

/** The people with whom the coach compares a player. */
@Injectable()
export class People {
  private reading: Promise<readonly Form[]> | null = null;
  private kept: { readonly forms: readonly Form[]; readonly until: number } | null = null;

  constructor(
    private readonly store: PeopleStore,
    private readonly budget: ReadBudget,
  ) {}

  async withEnoughHands(asker: string): Promise<readonly Form[]> {
    if (this.kept !== null && performance.now() < this.kept.until) return this.kept.forms;
    return (this.reading ??= this.read(asker).finally(() => (this.reading = null)));
  }

  private async read(asker: string): Promise<readonly Form[]> {
    const accounts: Form[] = [];
    for await (const page of this.budget.paced(asker, this.store.sample())) accounts.push(...page);
    const forms = accounts.filter(({ hands }) => hands >= FEWEST_HANDS);
    if (accounts.length > FEW_ACCOUNTS) this.kept = { forms, until: performance.now() + KEPT_MS };
    return forms;
  }
}
