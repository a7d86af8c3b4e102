import { itemAt, placeOf } from '@nertz/domain';
import type { Side } from '@nertz/protocol';
import { type Finish, gaveUp, type Participant } from '../facts/finish.js';

interface Scored {
  readonly members: readonly Participant[];
  /** Higher is better. */
  readonly score: number;
}

const FORFEIT = -Infinity;

/** The host ended the match, or paused it until it lapsed. */
const isCutShort = ({ ended, view }: Finish): boolean =>
  ended.reason === 'host' || (ended.reason === 'abandoned' && view.pausedBy === 'host');

/** The sides of those who were dealt the first hand. A latecomer inherits a total, so is not rated on it. */
function scoredSides(finish: Finish): Scored[] {
  const { ended, view, participants } = finish;
  const host = participants.find(({ id }) => id === view.hostId);
  const hostSeat = placeOf(view, view.hostId)?.seat;
  const forfeits = (one: Participant): boolean =>
    gaveUp(one, finish) || (isCutShort(finish) && one.seat === hostSeat && one.occupant.bot === null);
  const starters = participants.filter(({ firstHand }) => firstHand === 1);
  const stayers = starters.filter((one) => one.replacedAt === null && !forfeits(one));
  const seats = ended.totals.map((score, seat) => ({
    score,
    members: stayers.filter((one) => one.seat === seat),
  }));
  const forfeiters = starters.filter(forfeits).map((one) => ({ score: FORFEIT, members: [one] }));
  // Swapping out a bot that is ahead must not spare the host a loss to it.
  const dismissed = starters.flatMap((one) => {
    if (host === undefined || one.occupant.bot === null || one.replacedAt === null) return [];
    const led = itemAt(one.replacedAt, one.seat) > itemAt(one.replacedAt, host.seat);
    return led ? [{ score: itemAt(ended.totals, host.seat) + 0.5, members: [one] }] : [];
  });
  return [...seats, ...forfeiters, ...dismissed].filter(({ members }) => members.length > 0);
}

/** How a rated match ranks its players. Empty if it says nothing about anyone's skill. */
export function sidesOf(finish: Finish): Side[] {
  const sides = scoredSides(finish);
  const played = finish.participants.some(({ occupant, actions }) => occupant.bot === null && actions > 0);
  const hasAccount = sides.some(({ members }) => members.some(({ occupant }) => occupant.bot === null));
  const forfeits = sides.filter(({ score }) => score === FORFEIT).length;
  const scored = finish.view.hand > 1 || finish.view.result !== null;
  if (!played || !hasAccount || sides.length < 2 || forfeits === sides.length) return [];
  if (!scored && forfeits === 0) return [];
  return sides.map(({ members, score }) => ({
    members: members.map(({ id, occupant }) => ({ id, bot: occupant.bot })),
    rank: 1 + sides.filter((other) => other.score > score).length,
    forfeited: score === FORFEIT,
  }));
}
