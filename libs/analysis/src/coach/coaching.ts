import { itemAt } from '@nertz/domain';
import type { Coach, HandReport, Leak, Parts } from '@nertz/protocol';
import { leaksOver } from '../habits/leaks-over.js';
import { Sample, tenths } from '../report/sample.js';

export const FEWEST_HANDS = 5;
const SPEED_ADVICE =
  'Play faster: keep your stock turning, and look for the next move while you make this one.';

/** What one hand's report says of one player. */
export interface CoachedHand {
  readonly matchId: string;
  /** Whether the reader may learn the match's id. */
  readonly shown: boolean;
  readonly endedAt: number;
  readonly hand: number;
  readonly seat: number;
  readonly lead: number;
  readonly parts: Parts;
  readonly leaks: readonly Leak[];
}

export type Coaching = Omit<Coach, 'playerId' | 'percentiles' | 'people'>;

export function shareOf(
  playerId: string,
  { players, seats }: HandReport,
): Pick<CoachedHand, 'seat' | 'lead' | 'parts' | 'leaks'> | null {
  const player = players.find((each) => each.playerId === playerId);
  if (player === undefined) return null;
  const { lead, parts } = itemAt(seats, player.seat);
  return { seat: player.seat, lead, parts, leaks: player.leaks };
}

/** The mean and its 95% margin. With so few values, that is Student's, here within 2% from five values on. */
function estimate(values: readonly number[]): { mean: number; margin: number } {
  const sample = new Sample();
  for (const value of values) sample.add(value);
  const freedom = values.length - 1;
  return { mean: sample.mean, margin: sample.margin * (1 + 1.21 / freedom + 1.7 / freedom ** 2) };
}

const earnedIn = ({ parts }: CoachedHand): number => parts.speed + parts.choices;

function changeOver(hands: readonly CoachedHand[]): Coach['change'] {
  const half = Math.floor(hands.length / 2);
  if (half < FEWEST_HANDS) return null;
  const earlier = estimate(hands.slice(0, half).map(earnedIn));
  const later = estimate(hands.slice(half).map(earnedIn));
  return {
    earned: tenths(later.mean - earlier.mean),
    margin: tenths(Math.hypot(earlier.margin, later.margin)),
  };
}

function leaksIn(hands: readonly CoachedHand[]): Coach['leaks'] {
  const told = hands.map((hand) =>
    hand.shown ? hand : { ...hand, leaks: hand.leaks.map((leak) => ({ ...leak, example: null })) },
  );
  return leaksOver(told).map(({ example, ...leak }) => {
    const from = hands.find(({ matchId, hand }) => matchId === example?.matchId && hand === example.hand);
    return { ...leak, example: example && from ? { ...example, seat: from.seat } : null };
  });
}

function focusOf(leaks: Coach['leaks'], speed: number, margin: number): Coach['focus'] {
  const isSlow = -speed > Math.max(margin, leaks[0]?.cost ?? 0);
  // Hesitations are part of speed, and the part that a player can do something about.
  const leak = isSlow
    ? leaks.find(({ kind, cost }) => kind === 'hesitation' && cost >= -speed / 2)
    : leaks[0];
  if (leak !== undefined) return { kind: leak.kind, cost: leak.cost, advice: leak.advice };
  return isSlow ? { kind: 'speed', cost: -speed, advice: SPEED_ADVICE } : null;
}

export function tooFewHands(have: number): Coaching {
  const message = `The coach needs ${FEWEST_HANDS} hands, and has ${have} so far. Hands with a partner or a stand-in do not count, nor do practice deals, nor today's daily deal until the day has closed.`;
  const tooFew = [{ what: 'hands' as const, have, need: FEWEST_HANDS, message }];
  return {
    hands: have,
    tooFew,
    focus: null,
    lead: null,
    parts: null,
    margins: null,
    leaks: [],
    trend: [],
    change: null,
  };
}

/** Where a player's points went in some hands, which are given oldest first. */
export function coachingOf(hands: readonly CoachedHand[]): Coaching {
  if (hands.length < FEWEST_HANDS) return tooFewHands(hands.length);
  const eachPart = (figure: 'mean' | 'margin'): Parts => {
    const of = (part: keyof Parts): number => tenths(estimate(hands.map(({ parts }) => parts[part]))[figure]);
    return { deal: of('deal'), speed: of('speed'), choices: of('choices') };
  };
  const [parts, margins, leaks] = [eachPart('mean'), eachPart('margin'), leaksIn(hands)];
  return {
    hands: hands.length,
    tooFew: [],
    focus: focusOf(leaks, parts.speed, margins.speed),
    lead: tenths(parts.deal + parts.speed + parts.choices),
    parts,
    margins,
    leaks,
    trend: hands.map((each) => ({
      matchId: each.shown ? each.matchId : null,
      hand: each.hand,
      endedAt: each.endedAt,
      lead: tenths(each.lead),
      earned: tenths(earnedIn(each)),
    })),
    change: changeOver(hands),
  };
}
