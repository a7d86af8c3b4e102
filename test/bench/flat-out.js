// The most moves a second, beside the floor and boardgame.io. Usage: flat-out.js [--rounds N] [--tables N] [contender...]
import { contest } from './rig/contest.js';

await contest({
  contenders: ['nertz', 'embedded', 'floor', 'boardgame.io', 'bgio-postgres'],
  tables: 100,
  rules: { maxLagMs: 0 },
  turning: { measureMs: 5000 },
  ratioOf: 'perSecond',
});
