import { policyOf } from '#nertz/bots';
import { rankOf } from '#nertz/domain';
import { LAPSES, without } from './report-lapses.js';
import { handsOf, mean, playMatch } from './report-table.js';

const CALL = { type: 'call' };

const lapse = (name) => (good, layout) => (good.card === undefined ? null : LAPSES[name](good, layout));

/** As in `LAPSES`, each gives what is neglected, or null where it does not apply. They are named as leaks are. */
export const HABITS = {
  nertz_card: lapse('Nertz card ignored'),
  space: lapse('space spent on the waste'),
  space_not_made: lapse('space not made'),
  turned_past: lapse('play turned past'),
  foundation: lapse('work card ignored'),
  work_piles: (good, { work }) =>
    good.type === 'move' && work.some((pile) => pile.indexOf(good.card) > 0) ? { card: good.card } : null,
  call: (good) => (good.type === 'call' ? { card: undefined } : null),
  hesitation: (good, { nertz }) => (good.card !== undefined && nertz.count > 0 ? { waits: true } : null),
};

export const lowCardsIgnored = (good) =>
  good.type === 'play' && rankOf(good.card) <= 2 ? { card: good.card } : null;

/**
 * A bot of `level` that gives in to a habit at a share `rate` of its chances. It then overlooks the card or the
 * call for 3 to `longest` actions, or makes the one wrong choice, or waits for as long as 2 to 5 actions take.
 */
export function withHabit(level, habit, rate, longest = 15) {
  const [policy, fallback] = [policyOf(level), policyOf(level)];
  /** For each card in the present hand, the action at which the bot sees it again. */
  const blindUntil = new Map();
  let [hand, actions, waitsLeft] = [0, 0, null];
  const careless = (situation) => {
    const { view, seat, random } = situation;
    if (view.hand !== hand) blindUntil.clear();
    hand = view.hand;
    // A call with Nertz cards left is refused and leaves no event, so it only passes the time.
    if (waitsLeft > 0 && waitsLeft--) return CALL;
    const hasWaited = waitsLeft === 0;
    waitsLeft = null;
    actions++;
    const good = policy(situation);
    if (good === null) return null;
    const found = hasWaited || blindUntil.has(good.card) ? null : habit(good, view.seats[seat]);
    if (found !== null && random() < rate) {
      if (found.choice !== undefined) return found.choice;
      if (found.waits) {
        waitsLeft = 1 + Math.floor(random() * 4);
        return CALL;
      }
      blindUntil.set(found.card, actions + 3 + Math.floor(random() * (longest - 2)));
    }
    const unseen = [...blindUntil].filter(([, until]) => until > actions).map(([card]) => card);
    if (!unseen.includes(good.card)) return good;
    if (good.type !== 'call') return without(unseen, fallback, situation);
    const layout = { ...view.seats[seat], nertz: { count: 1, top: null } };
    return fallback({ ...situation, view: { ...view, seats: view.seats.with(seat, layout) } });
  };
  return { policy: careless };
}

/** One hand of `player` against `hard` bots: its log, and the player's lead. */
export function handAgainstHard(seed, player, seats) {
  const [log] = handsOf(playMatch(seed, [player, ...Array.from({ length: seats - 1 }, () => ({}))]));
  const [own, ...rivals] = log.at(-1).scores.map(({ points }) => points);
  return { log, lead: own - mean(rivals) };
}
