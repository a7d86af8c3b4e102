// Usage: node test/bench/habit-weights.js [DEALS]
// Fits the weights in libs/analysis/src/habits/habits.ts. The same deals always give the same weights.
import { handFacts, measuresOf, sharesOf } from '#nertz/analysis';
import { HABITS, handAgainstHard, lowCardsIgnored, withHabit } from './bad-habits.js';
import { mean } from './report-table.js';

const DEALS = Number(process.argv[2] ?? 1500);
if (!Number.isInteger(DEALS) || DEALS < 2) throw new Error('DEALS must be a whole number, 2 or more');
const RATES = [0.4, 0.8];
/** In actions. A share counts a card that was a little late as it does one that was never moved, so both occur. */
const LONGEST_LAPSE = 30;
const PLANTED = {
  nertz_pile: HABITS.nertz_card,
  idle: HABITS.hesitation,
  spaces: HABITS.space,
  turned_past: HABITS.turned_past,
  low_cards: lowCardsIgnored,
};

/** Plays every deal once, half of them at two seats and half at four. */
function play(habit, rate) {
  const hands = Array.from({ length: DEALS }, (_, deal) => {
    const { log, lead } = handAgainstHard(
      `weights ${deal}`,
      withHabit('hard', habit, rate, LONGEST_LAPSE),
      2 + 2 * (deal % 2),
    );
    return { lead, facts: handFacts(log)[0].players[0] };
  });
  return {
    leads: hands.map(({ lead }) => lead),
    shares: sharesOf(measuresOf(hands.map(({ facts }) => facts))),
  };
}

const sound = play(() => null, 0);
for (const [code, habit] of Object.entries(PLANTED)) {
  const runs = RATES.map((rate) => play(habit, rate));
  const rises = runs.map(({ shares }) => shares[code] - sound.shares[code]);
  // The least-squares slope of lead lost on share gained, through the sound bot. One for each deal gives its margin.
  const slopes = sound.leads.map(
    (lead, deal) =>
      mean(runs.map(({ leads }, run) => rises[run] * (lead - leads[deal]))) /
      mean(rises.map((rise) => rise ** 2)),
  );
  const weight = mean(slopes);
  const margin = 1.96 * Math.sqrt(mean(slopes.map((slope) => (slope - weight) ** 2)) / (DEALS - 1));
  const points = runs.map(
    ({ leads, shares }) => `${shares[code].toFixed(2)} loses ${(mean(sound.leads) - mean(leads)).toFixed(1)}`,
  );
  const shares = `share ${sound.shares[code].toFixed(2)} when sound, ${points.join(', ')}`;
  console.log(`${code}: weight ${weight.toFixed(0)} ± ${margin.toFixed(0)} (${shares})`);
}
