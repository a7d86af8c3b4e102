// Writes the drills that a player with no history gets: clear key moments of simulated hands, a few of each kind.
import { writeFileSync } from 'node:fs';
import { handDrills, handReport, judgeAnswer } from '#nertz/analysis';
import { drillHand } from './drill-hands.js';

const FILE = 'libs/analysis/src/drills/simulated-drills.ts';
const DRILLS = 30;
const MOST_OF_A_KIND = 8;
/** A newcomer's drill has few right answers, and its miss is well beyond the margin. */
const MOST_RIGHT = 2;
const LEAST_COST = 3;

const isClear = (drill) =>
  drill.prices.filter(({ move }) => judgeAnswer(drill, move).right).length <= MOST_RIGHT &&
  judgeAnswer(drill, drill.made).cost >= LEAST_COST;

const lines = [];
const kinds = {};
for (let number = 1; lines.length < DRILLS; number++) {
  const log = drillHand(number);
  for (const moment of handReport(log).report.players[0].keyMoments) {
    const [drill] = kinds[moment.kind] >= MOST_OF_A_KIND ? [] : handDrills(log, [moment]);
    if (drill === undefined || !isClear(drill)) continue;
    kinds[moment.kind] = (kinds[moment.kind] ?? 0) + 1;
    lines.push(`  "simulated-${number}-${moment.seq}": ${JSON.stringify(drill)},`);
    break;
  }
}
writeFileSync(
  FILE,
  `// Written by \`npm run drills\`. An id holds the number of the simulated hand, and the seq of the move made.
import type { PricedDrill } from '@nertz/protocol';

// prettier-ignore
export const SIMULATED_DRILLS: Readonly<Record<string, PricedDrill>> = {
${lines.join('\n')}
};
`,
);
console.log(`Wrote ${lines.length} drills to ${FILE}:`, kinds);
