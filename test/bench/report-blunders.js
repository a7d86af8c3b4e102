import { policyOf, rollOut, seededRandom } from '#nertz/bots';
import { fold } from '#nertz/domain';
import { mean, playMatch } from './report-table.js';

const TURN = { type: 'turn' };
const SEAT = 0;

const withLayout = (situation, change) => ({
  ...situation,
  view: {
    ...situation.view,
    seats: situation.view.seats.with(SEAT, { ...situation.view.seats[SEAT], ...change }),
  },
});

/** Each gives the card that is neglected and the choice made instead, or null where it does not apply. */
export const BLUNDERS = {
  'Nertz card ignored': (good, { nertz }) => (good.card === nertz.top ? { card: good.card } : null),
  'work card ignored': (good, { work }) =>
    good.type === 'play' && work.some((pile) => pile.at(-1) === good.card) ? { card: good.card } : null,
  'space spent on the waste': (good, { nertz, waste, work }) =>
    good.card === nertz.top && work[good.pile]?.length === 0 && waste.top !== null
      ? { card: good.card, choice: { ...good, card: waste.top } }
      : null,
  'play turned past': (good, { waste }) =>
    good.type === 'play' && good.card === waste.top ? { card: good.card, choice: TURN } : null,
};

/** What `hard` does when it has no eye for one card. */
function without(card, policy, situation) {
  const { nertz, waste, work } = situation.view.seats[SEAT];
  const layout = {
    nertz: nertz.top === card ? { ...nertz, top: null } : nertz,
    work: work.map((pile) => pile.map((laid) => (laid === card ? 'KS' : laid))),
  };
  const choice = policy(withLayout(situation, layout));
  const legal = situation.legalMoves.some(
    (move) => move.type === choice?.type && move.card === choice.card && move.pile === choice.pile,
  );
  return legal ? choice : waste.top === null ? null : TURN;
}

/** Plays as `hard` does, but for one lapse: a first choice, or some actions without an eye for a card. */
function lapsing(lapseAt) {
  const policy = policyOf('hard');
  let lapse = null;
  let left = 0;
  return (situation) => {
    const good = policy(situation);
    if (lapse === null) {
      lapse = lapseAt(situation, good);
      if (lapse?.choice !== undefined) return lapse.choice;
      left = lapse?.actions ?? 0;
    }
    return left-- > 0 ? without(lapse.card, policy, situation) : good;
  };
}

/** One hand of `hard` bots in which seat 0 makes one blunder; null if it never had the chance. */
export function plant(seed, kind, seats) {
  const random = seededRandom(`${seed} blunder`);
  let skipped = Math.floor(random() * 3);
  const actions = 5 + Math.floor(random() * 26);
  let blunder = null;
  const strategy = lapsing(({ view }, good) => {
    const found = good?.card === undefined ? null : BLUNDERS[kind](good, view.seats[SEAT]);
    if (found === null || skipped-- > 0) return null;
    return (blunder = { ...found, actions, afterSeq: view.seq });
  });
  const log = playMatch(seed, [{ strategy }, ...Array.from({ length: seats - 1 }, () => ({}))]);
  return blunder && { ...blunder, log };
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

/**
 * What a blunder costs under the real rules, referee and bots, which share no code with the report's model.
 * Each pair plays one redeal with the lapse and without.
 */
export function realCost({ log, afterSeq, card, choice, actions }, pairs, seed) {
  const before = log.slice(0, afterSeq);
  const state = fold(before);
  const random = seededRandom(seed);
  const lead = (start, lapse, timing) => {
    // A first choice is made only while it is legal, since a rival may move first.
    const lapseAt = ({ legalMoves }) =>
      lapse.choice === undefined ||
      legalMoves.some(({ type, card: named }) => type === lapse.choice.type && named === lapse.choice.card)
        ? lapse
        : { actions: 0 };
    const playerAt = (seat) => (seat === SEAT ? { strategy: lapsing(lapseAt) } : {});
    const [own, ...rivals] = rollOut(start, { seed: timing, playerAt }).map(({ points }) => points);
    return own - mean(rivals);
  };
  return mean(
    Array.from({ length: pairs }, (_, pair) => {
      const start = redealt(state, before, random);
      const timing = `${seed} ${pair}`;
      return lead(start, { actions: 0 }, timing) - lead(start, { card, choice, actions }, timing);
    }),
  );
}
