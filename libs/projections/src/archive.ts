import { isOver } from '@nertz/domain';
import { ArchiveStore } from '@nertz/store';
import type { Projection } from './projection.js';

/** Moves a finished match's log to the archive. That is the log itself, so it has no tables that could be built again. */
export const archive: Projection = {
  name: 'archive',
  version: '1',
  owedAfter: ['MatchEnded'],
  tables: [],
  async build({ database, match, state }) {
    const store = new ArchiveStore(database);
    // Such a gateway could not read it. The rebuild that follows an upgrade makes up for this.
    if (!isOver(match) || (await store.hasGatewayWithout(archive.name))) return;
    // The fold fails for a log that is damaged or in a newer format, which stays as it is.
    await store.archive(match.id, (await state()).view.seq);
  },
  erase: null,
};
