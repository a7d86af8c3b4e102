// Hunts for the slowest stuck check: eight seats, each with six long work piles of twin runs and two buried jokers.
import { seededRandom } from '#nertz/bots';
import { buildsOn, FACES, isBlocked, isStuck, rankOf } from '#nertz/domain';
import { median, rounded } from './rig/figures.js';
import { machine } from './rig/servers.js';

const POSITIONS = 50_000;
const random = seededRandom('stuck');
const pick = (items) => items[Math.floor(random() * items.length)];

/** No Ace shows and the only outside card is a King, so nothing ends the check early but an empty pile. */
function position() {
  const unused = new Set(FACES.filter((face) => rankOf(face) > 1 && face !== 'KS'));
  const jokers = ['X1', 'X2'];
  const work = Array.from({ length: 6 }, () => {
    let face = pick([...unused].filter((each) => rankOf(each) > 6)) ?? pick([...unused]);
    const pile = [face];
    unused.delete(face);
    for (let length = 2 + random() * 10; pile.length < length;) {
      face = pick(FACES.filter((each) => rankOf(each) > 1 && buildsOn(each, face)));
      if (face === undefined || (!unused.has(face) && jokers.length === 0)) break;
      pile.push(unused.delete(face) ? face : `${jokers.pop()}:${face}`);
    }
    return pile;
  });
  const view = {
    foundations: [],
    rules: { turnCount: 3 },
    seats: Array.from({ length: 8 }, () => ({ work })),
  };
  return { view, piles: view.seats.map(() => ({ nertz: ['KS'], stock: [], waste: [] })) };
}

function time(state) {
  const began = performance.now();
  const blocked = isStuck(state) && isBlocked(state);
  return { state, blocked, ms: performance.now() - began };
}

const runs = Array.from({ length: POSITIONS }, () => time(position()));
// The slowest are timed again, so that a pause for garbage collection is not taken for a hard position.
const slowest = runs.sort((a, b) => b.ms - a.ms).slice(0, 200);
const worst = Math.max(...slowest.map(({ state }) => median([1, 2, 3, 4, 5].map(() => time(state).ms))));
console.log(
  `${POSITIONS} positions, ${runs.filter(({ blocked }) => blocked).length} checked to the end. ${machine()}`,
);
console.log(`The slowest check of a whole table took ${rounded(worst, 2)} ms.`);
