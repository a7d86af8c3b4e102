import { leaksOver } from '#nertz/analysis';
import { HABITS, handAgainstHard, withHabit } from './bad-habits.js';
import { lapsesOfFirst, mean } from './report-table.js';

const HANDS = 20;
const TRIALS = 20;
/** The share of its chances at which the bot gives in. Two habits have so few chances that it takes them all. */
const RATES = { work_piles: 1, call: 1 };
const RATE = 0.5;

/** Twenty hands of one bot. The trials go through `hard` and `expert`, at two seats and at four. */
export function trial({ series, index, habit, rate, length = HANDS }) {
  const [level, seats] = [index % 2 === 0 ? 'hard' : 'expert', index % 4 < 2 ? 2 : 4];
  const hands = Array.from({ length }, (_, hand) => {
    const matchId = `${series} ${index} ${hand}`;
    const { log, lead } = handAgainstHard(matchId, withHabit(level, habit, rate), seats);
    return { matchId, hand: 1, lead, leaks: lapsesOfFirst(log).leaks };
  });
  return { leads: hands.map(({ lead }) => lead), leaks: leaksOver(hands) };
}

/** Plants each habit in a bot, and asks the coach. The report was tuned on another series, `tuning`. */
export function leaks(series = 'coach', count = TRIALS) {
  const trialsOf = (habit, rate) =>
    Array.from({ length: count }, (_, index) => trial({ series, index, habit, rate }));
  const sound = trialsOf(() => null, 0);
  const soundLeads = sound.flatMap(({ leads }) => leads);
  const told = sound.flatMap((one) => one.leaks.slice(0, 1)).map(({ kind, cost }) => `${kind} ${cost}`);
  console.log(`No habit: a leak is named in ${told.length} of ${count} trials (${told.join(', ')})`);
  for (const [kind, habit] of Object.entries(HABITS)) {
    const trials = trialsOf(habit, RATES[kind] ?? RATE);
    const firsts = trials.map((one) => one.leaks[0]?.kind ?? 'none');
    const others = firsts.filter((first) => first !== kind);
    const said = mean(trials.map((one) => one.leaks.find((leak) => leak.kind === kind)?.cost ?? 0));
    const losses = trials.flatMap(({ leads }) => leads).map((lead, hand) => soundLeads[hand] - lead);
    const real = mean(losses);
    const margin = 1.96 * Math.sqrt(mean(losses.map((loss) => (loss - real) ** 2)) / (losses.length - 1));
    console.log(
      `${kind}: first in ${count - others.length} of ${count} (${others.join(', ')});`,
      `said to cost ${said.toFixed(1)} a hand, and really cost ${real.toFixed(1)} ± ${margin.toFixed(1)}`,
    );
  }
}
