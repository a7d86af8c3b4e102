// What a move costs when people play, beside the floor and Colyseus. Usage: human-pace.js [--rounds N] [--tables N] [contender...]
import { contest } from './rig/contest.js';

await contest({
  contenders: ['nertz', 'embedded', 'cluster', 'floor', 'colyseus'],
  tables: 250,
  rules: {},
  turning: { paceMs: 1500, warmUpMs: 5000, measureMs: 10_000 },
  ratioOf: 'cpuUs',
});
