import { REPORT_VERSION } from '@nertz/analysis';
import { DrillStore, ReportStore } from '@nertz/store';
import type { Projection } from './projection.js';

/**
 * Reports are costly, so no event calls for one. A rebuild drops them, and each is built when next asked for. So it is
 * with the record of which hands have been searched for drills. The drills themselves stay, and are priced anew.
 */
export const reports: Projection = {
  name: 'reports',
  version: REPORT_VERSION,
  owedAfter: [],
  tables: ['hand_reports', 'drilled_hands'],
  async build({ database, match }) {
    await new ReportStore(database).forget(match.id);
    await new DrillStore(database).forgetHands(match.id);
  },
  erase: (database, matchId) => new ReportStore(database).forget(matchId),
};
