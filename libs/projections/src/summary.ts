import { summaryRowOf } from '@nertz/protocol';
import { MatchStore } from '@nertz/store';
import type { Projection } from './projection.js';

/** A match's own row. Commits write it, so no event calls for a job; this brings older rows up to date. */
export const summary: Projection = {
  name: 'summary',
  version: '2',
  owedAfter: [],
  tables: ['matches'],
  async build({ database, state }) {
    const folded = await state();
    await new MatchStore(database).rewrite(summaryRowOf(folded), folded.view.seq);
  },
  // The row is rewritten together with the log.
  erase: null,
};
