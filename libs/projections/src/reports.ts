import { REPORT_VERSION } from '@nertz/analysis';
import { ReportStore } from '@nertz/store';
import type { Projection } from './projection.js';

/** Reports are costly, so no event calls for one. A rebuild drops them, and each is built when next asked for. */
export const reports: Projection = {
  name: 'reports',
  version: REPORT_VERSION,
  owedAfter: [],
  tables: ['hand_reports'],
  build: ({ database, match }) => new ReportStore(database).forget(match.id),
  erase: (database, matchId) => new ReportStore(database).forget(matchId),
};
