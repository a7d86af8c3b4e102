import { itemAt } from '@nertz/domain';
import type { LeakKind, Pace, PlayerReport, SeatReport, Takeaway } from '@nertz/protocol';
import { leastCostOf } from './leaks.js';
import { summed } from './parts.js';

/** In one hand. Noise grows with the root of the number of hands, and so do these. */
const LEAST_SPEED = 3;
const LEAST_DEAL = 3;
const LEAST_LEAK = 1;
/** A smaller difference in pace is one that equal players show in one hand. It shrinks as the others grow. */
const LEAST_SLOWER = 0.1;
const LEAST_AWAY = 0.1;

const CURES: Readonly<Record<LeakKind, string>> = {
  nertz_card: 'moving the Nertz card as soon as it can go',
  space: 'keeping spaces for the Nertz card',
  space_not_made: 'joining work piles to open a space',
  turned_past: 'checking each waste card before the next turn',
  foundation: 'watching the foundations for work cards that fit',
  work_piles: 'moving runs to free the cards beneath',
  call: 'calling as soon as the Nertz pile is empty',
  hesitation: 'making a good move as soon as it shows',
};

type Subject = Pick<PlayerReport, 'seat' | 'leaks'> & {
  readonly measures: Pick<PlayerReport['measures'], 'actions' | 'turns' | 'playMs' | 'standInActions'>;
};

export interface PlayedHand {
  readonly playMs: number;
  readonly seats: readonly SeatReport[];
}

const seconds = (ms: number): string => `${(ms / 1000).toFixed(ms < 1000 ? 2 : 1)} s`;

function about(points: number): string {
  const whole = Math.round(Math.abs(points));
  return whole === 1 ? 'about 1 point' : `about ${whole} points`;
}

/** Where the seat lost most time to its rivals; null if it kept up with them. */
function slownessOf(
  { seat, measures }: Subject,
  paces: readonly Pace[],
  hands: readonly PlayedHand[],
): string | null {
  const playMs = hands.reduce((sum, hand) => sum + hand.playMs, 0);
  const away = 1 - measures.playMs / playMs;
  if (away >= LEAST_AWAY)
    return `this player was away for ${Math.round(100 * away)}% of the play, so staying at the table comes first`;
  const rivals = paces.filter((_, other) => other !== seat);
  const [worst] = (
    [
      ['moveMs', measures.actions - measures.turns, 'moving a card'],
      ['turnMs', measures.turns, 'turning the stock'],
    ] as const
  )
    .map(([key, count, action]) => {
      const own = itemAt(paces, seat)[key];
      // By their mean rate, which one rival who hardly played cannot swamp.
      const theirs = rivals.length / rivals.reduce((sum, pace) => sum + 1 / pace[key], 0);
      return { own, theirs, action, lostMs: count * (own - theirs) };
    })
    .filter(({ own, theirs }) => own > theirs * (1 + LEAST_SLOWER / Math.sqrt(hands.length)))
    .sort((one, other) => other.lostMs - one.lostMs);
  if (worst === undefined) return null;
  const theirs = `${rivals.length === 1 ? 'the rival’s' : 'the rivals’'} ${seconds(worst.theirs)}`;
  return `the thing to quicken is ${worst.action}, which took ${seconds(worst.own)} to ${theirs}`;
}

/**
 * What one player has most to gain from, over the hands that they played. It names nobody, so that it suits a
 * watcher, a partner and a bot's author alike, and it blames nothing that chance would explain.
 */
export function takeawayOf(player: Subject, hands: readonly PlayedHand[]): Takeaway {
  const { actions, standInActions } = player.measures;
  if (actions === 0)
    return { about: 'none', sentence: 'This player made no move, so there is nothing to judge.' };
  if (standInActions > actions)
    return {
      about: 'none',
      sentence: 'A stand-in made most of the moves, so staying at the table comes first.',
    };
  const seats = itemAt(hands, 0).seats.map((_, seat) =>
    summed(hands.map((hand) => itemAt(hand.seats, seat))),
  );
  const { parts, chance } = itemAt(seats, player.seat);
  const { deal, speed, choices } = parts;
  const noise = Math.sqrt(hands.length);
  const span = hands.length === 1 ? '' : ` in ${hands.length} hands`;
  const sureLeaks = player.leaks.filter((leak) => leastCostOf(leak) >= LEAST_LEAK * noise);
  const paces = seats.map(({ pace }) => pace);
  const slowness = -speed >= LEAST_SPEED * noise ? slownessOf(player, paces, hands) : null;
  // A wait is part of the seat's pace, and so never the cause of poor choices.
  const habit = sureLeaks.find(({ kind }) => kind !== 'hesitation');
  const choicesLost = -choices > chance;

  if (slowness !== null && -speed >= (choicesLost ? -choices : (habit?.cost ?? 0)))
    return { about: 'speed', sentence: `Speed cost ${about(speed)}${span}: ${slowness}.` };
  if (choicesLost) {
    const cure = habit
      ? `the place to start is ${CURES[habit.kind]}`
      : 'no one habit stands out, so the replay is the place to look';
    return {
      about: 'choices',
      sentence: `Choices cost ${about(choices)}${span}, more than chance explains: ${cure}.`,
    };
  }
  const leak = slowness === null ? sureLeaks[0] : habit;
  if (leak !== undefined) {
    const sentence = `The clearest gain is in ${CURES[leak.kind]}, which was worth ${about(leak.cost)}${span}.`;
    return { about: 'habit', sentence };
  }
  const [strength, gain] = choices > chance && choices > speed ? ['Choices', choices] : ['Speed', speed];
  if (gain >= LEAST_SPEED * noise && speed + choices > chance) {
    const sentence = `${strength} gained ${about(gain)}${span} and no habit clearly lost any, so the next step is a stronger rival.`;
    return { about: 'none', sentence };
  }
  const cards = `The deal ${deal < 0 ? 'cost' : 'gave'} ${about(deal)}${span}, and nothing`;
  const start = Math.abs(deal) >= LEAST_DEAL * noise ? cards : 'Nothing';
  const sentence = `${start} in the play lost more than chance would, so it will take more hands to find what to work on.`;
  return { about: 'none', sentence };
}
