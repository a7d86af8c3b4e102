import { policyOf, rollOut, seededRandom } from '#nertz/bots';
import { fold, isLegal } from '#nertz/domain';
import { LAPSES, without } from './report-lapses.js';
import { correlation, lapsesOfFirst, mean, playMatch } from './report-table.js';

const SEAT = 0;
const PACE_MS = 1100;
export const COSTLY = 3;
export const CHEAP = 1;
const COSTLY_WANTED = 150;
const BATCH_PAIRS = 40;
const MOST_PAIRS = 200;

/** Plays as `level` does, but for one lapse: a first choice, or some actions without an eye for a card. */
function lapsing(level, lapseAt) {
  const [policy, fallback] = [policyOf(level), policyOf(level)];
  let lapse = null;
  let left = 0;
  const lapsingPolicy = (situation) => {
    const good = policy(situation);
    if (lapse === null) {
      lapse = lapseAt(situation, good);
      if (lapse?.choice !== undefined) return lapse.choice;
      left = lapse?.actions ?? 0;
    }
    return left-- > 0 && good?.card === lapse.card ? without([lapse.card], fallback, situation) : good;
  };
  return { policy: lapsingPolicy, paceMs: PACE_MS };
}

/** One hand against `hard` bots in which a bot of `level` makes one blunder; null if it never had the chance. */
export function plant({ seed, kind, level, seats }) {
  const random = seededRandom(`${seed} blunder`);
  let skipped = Math.floor(random() * 3);
  const actions = 5 + Math.floor(random() * 26);
  let blunder = null;
  const player = lapsing(level, ({ view }, good) => {
    const found = good?.card === undefined ? null : LAPSES[kind](good, view.seats[SEAT]);
    if (found === null || skipped-- > 0) return null;
    return (blunder = { ...found, actions, afterSeq: view.seq });
  });
  const log = playMatch(seed, [player, ...Array.from({ length: seats - 1 }, () => ({}))]);
  return blunder && { ...blunder, seed, kind, level, log };
}

/** The `index`th of an endless series that goes through every kind, player and size of table. */
export function planOf(series, index) {
  const kinds = Object.keys(LAPSES);
  const round = Math.floor(index / kinds.length);
  return {
    seed: `${series} ${index}`,
    kind: kinds[index % kinds.length],
    level: round % 2 === 0 ? 'medium' : 'expert',
    seats: round % 4 < 2 ? 4 : 2,
  };
}

function redealt(state, log, random) {
  const piles = state.piles.map(({ nertz, stock, waste }, seat) => {
    const shown = log.filter((event) => event.seat === seat).flatMap(({ top, revealed }) => [top, revealed]);
    const isHidden = (card) => card !== nertz.at(-1) && !shown.includes(card);
    const pool = [...nertz, ...stock, ...waste].filter(isHidden);
    const draw = (card) => (isHidden(card) ? pool.splice(Math.floor(random() * pool.length), 1)[0] : card);
    return { nertz: nertz.map(draw), stock: stock.map(draw), waste: waste.map(draw) };
  });
  return { ...state, piles };
}

/** Whether the mean lies two standard errors clear of both bounds, so that more pairs would not change its class. */
function isClear(gains) {
  const cost = mean(gains);
  const error = Math.sqrt(mean(gains.map((gain) => (gain - cost) ** 2)) / (gains.length - 1));
  return [CHEAP, COSTLY].every((bound) => Math.abs(cost - bound) >= 2 * error);
}

/**
 * What a blunder costs under the real rules, referee and bots, which share no code with the report's model.
 * Each pair plays one redeal with the lapse and without.
 */
export function realCost({ seed, level, log, afterSeq, card, choice, actions }) {
  const before = log.slice(0, afterSeq);
  const state = fold(before);
  const random = seededRandom(seed);
  const lead = (start, lapse, timing) => {
    // A first choice is made only while it is legal, since a rival may move first.
    const lapseAt = ({ view }) =>
      lapse.choice === undefined || isLegal(view, SEAT, lapse.choice) ? lapse : { actions: 0 };
    const playerAt = (seat) => (seat === SEAT ? lapsing(level, lapseAt) : {});
    const [own, ...rivals] = rollOut(start, { seed: timing, playerAt }).map(({ points }) => points);
    return own - mean(rivals);
  };
  const gains = [];
  do {
    for (let pair = 0; pair < BATCH_PAIRS; pair++) {
      const start = redealt(state, before, random);
      const timing = `${seed} ${gains.length}`;
      gains.push(lead(start, { actions: 0 }, timing) - lead(start, { card, choice, actions }, timing));
    }
  } while (gains.length < MOST_PAIRS && !isClear(gains));
  return mean(gains);
}

/** The key moment that names the blunder's card at one of its moves, if there is one. */
export function momentOn({ log, afterSeq, card, choice, actions }, keyMoments) {
  const moves = log.filter(({ seq, seat, commandId }) => seq > afterSeq && seat === SEAT && commandId);
  const span = moves.slice(0, choice ? 1 : actions).map(({ seq }) => seq);
  return keyMoments.find(({ seq, better }) => span.includes(seq) && better.card === card);
}

const share = (part, whole) => `${part} of ${whole} (${Math.round((100 * part) / whole)}%)`;

export function printTrials(trials) {
  const found = (some) => share(some.filter(({ moment }) => moment).length, some.length);
  const print = (name, some) => {
    const costly = found(some.filter(({ cost }) => cost >= COSTLY));
    const cheap = found(some.filter(({ cost }) => cost < CHEAP));
    console.log(
      `${name}: ${some.length} planted; costly ones found: ${costly}; cheap ones reported: ${cheap}`,
    );
  };
  for (const key of ['kind', 'level']) {
    for (const name of new Set(trials.map((trial) => trial[key])))
      print(
        name,
        trials.filter((trial) => trial[key] === name),
      );
  }
  print('All', trials);
  const costs = trials.filter(({ moment }) => moment).map(({ cost, moment }) => [moment.cost, cost]);
  const [said, real] = [0, 1].map((side) => mean(costs.map((pair) => pair[side])).toFixed(1));
  console.log(
    `Cost of ${costs.length} found: reported ${said}, real ${real}, r = ${correlation(costs).toFixed(2)}`,
  );
}

/** Plants blunders until enough of them are costly. The report was tuned on another series, `tuning`. */
export function blunders() {
  const trials = [];
  for (let index = 0; trials.filter(({ cost }) => cost >= COSTLY).length < COSTLY_WANTED; index++) {
    const blunder = plant(planOf('blunders', index));
    if (blunder === null) continue;
    const { keyMoments } = lapsesOfFirst(blunder.log);
    const { kind, level } = blunder;
    trials.push({ kind, level, cost: realCost(blunder), moment: momentOn(blunder, keyMoments) });
  }
  printTrials(trials);
}
