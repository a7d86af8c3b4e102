// Times the seating of each round of a tournament of 256, of whom a tenth miss any given round.
import { seededRandom } from '#nertz/bots';
import { seatRound } from '#nertz/tournament';
import { rounded } from './rig/figures.js';
import { machine } from './rig/servers.js';

const ROUNDS = 12;
const RUNS = 20;
console.log(machine());
for (const entrants of [256, 64, 24]) {
  let [slowestMs, repeats] = [0, 0];
  for (let run = 0; run < RUNS; run++) {
    const [random, tables] = [seededRandom(`seating ${run}`), []];
    for (let round = 0; round < ROUNDS; round++) {
      // Every second run has full attendance.
      const here = Array.from({ length: entrants }, (_, index) => `p${index}`).filter(
        () => run % 2 === 0 || random() >= 0.1,
      );
      const began = performance.now();
      tables.push(...seatRound(here, tables, random));
      slowestMs = Math.max(slowestMs, performance.now() - began);
    }
    const pairs = tables.flatMap((table) =>
      table.flatMap((one) => table.flatMap((other) => (one < other ? `${one} ${other}` : []))),
    );
    repeats = Math.max(repeats, pairs.length - new Set(pairs).size);
  }
  console.log(
    `${entrants} entrants, ${RUNS} runs of ${ROUNDS} rounds: the slowest round ${rounded(slowestMs)} ms, at most ${repeats} repeats`,
  );
}
