import { Matches1798156800000 } from './1798156800000-matches.js';
import { Analytics1798174800000 } from './1798174800000-analytics.js';
import { Reports1798178400000 } from './1798178400000-reports.js';
import { Projections1798588800000 } from './1798588800000-projections.js';
import { Results1798592400000 } from './1798592400000-results.js';
import { Removals1798596000000 } from './1798596000000-removals.js';
import { Archive1798599600000 } from './1798599600000-archive.js';
import { Inbox1798675200000 } from './1798675200000-inbox.js';
import { Tournaments1798689600000 } from './1798689600000-tournaments.js';
import { Daily1798693200000 } from './1798693200000-daily.js';
import { Accounts1798714800000 } from './1798714800000-accounts.js';
import { Drills1798718400000 } from './1798718400000-drills.js';

export const MIGRATIONS = [
  Matches1798156800000,
  Analytics1798174800000,
  Reports1798178400000,
  Projections1798588800000,
  Results1798592400000,
  Removals1798596000000,
  Archive1798599600000,
  Inbox1798675200000,
  Tournaments1798689600000,
  Daily1798693200000,
  Accounts1798714800000,
  Drills1798718400000,
];
