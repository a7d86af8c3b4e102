import {
  botsUncountedReason,
  itemAt,
  type Participant,
  type Result,
  resultsOf,
  type State,
  totalsOf,
  uncountedReason,
} from '@nertz/domain';
import type { Side } from '@nertz/protocol';

/** A side before it is ranked. Higher scores are better. */
type Scored = Omit<Side, 'rank'> & { readonly score: number };

function accountSide(one: Participant, { outcome, total, unratedReason, tooFast }: Result): Scored[] {
  if (outcome === 'no_show') return [];
  const forfeited = outcome === 'gave_up';
  return [
    {
      members: [{ id: one.id, bot: null, noGain: unratedReason !== null, tooFast }],
      seat: one.seat,
      score: forfeited ? -Infinity : total,
      forfeited,
      untouched: outcome === 'void',
      noPrize: outcome === 'void',
      latecomer: one.latecomer,
      totalsAtExit: outcome === 'removed' ? one.replaced?.totals : undefined,
    },
  ];
}

function botSide({ id, bot, seat, latecomer, replaced }: Participant, state: State): Scored[] {
  if (latecomer) return [];
  const totals = totalsOf(state.view);
  const side = { members: [{ id, bot }], seat, forfeited: false };
  if (replaced === null)
    return [{ ...side, score: itemAt(totals, seat), noPrize: botsUncountedReason(state) !== null }];
  // Swapping out a bot that is ahead must not spare the host a loss to it.
  const host = state.participation.participants.find((one) => one.id === state.view.hostId);
  if (host === undefined || itemAt(replaced.totals, seat) <= itemAt(replaced.totals, host.seat)) return [];
  return [{ ...side, score: itemAt(totals, host.seat) + 0.5, noPrize: true }];
}

/** Partners are one side if both played the match from its start to its end. */
function withPartnersJoined(sides: readonly Scored[]): Scored[] {
  const isWhole = (side: Scored): boolean =>
    !side.forfeited && !side.untouched && !side.latecomer && !side.totalsAtExit;
  const together = (one: Scored, other: Scored): boolean =>
    one === other || (one.seat === other.seat && one.score === other.score && isWhole(one) && isWhole(other));
  return sides.flatMap((side) => {
    const partners = sides.filter((other) => together(side, other));
    if (partners[0] !== side) return [];
    return {
      ...side,
      members: partners.flatMap(({ members }) => members),
      noPrize: partners.every(({ noPrize }) => noPrize),
    };
  });
}

/** The results of a match that is over, as ratings see them. Empty if it says nothing about anyone's skill. */
export function sidesOf(state: State): Side[] {
  if (uncountedReason(state) !== null) return [];
  const results = resultsOf(state);
  const sides = withPartnersJoined(
    state.participation.participants.flatMap((one) => {
      const result = results.find(({ playerId }) => playerId === one.id);
      return result === undefined ? botSide(one, state) : accountSide(one, result);
    }),
  );
  const isRated = (side: Scored): boolean =>
    !side.untouched &&
    side.members.some(({ bot }) => bot === null) &&
    sides.some(
      (other) => other.seat !== side.seat && !other.latecomer && !(side.forfeited && other.forfeited),
    );
  if (!sides.some(isRated)) return [];
  return sides.map(({ score, ...side }) => ({
    ...side,
    rank: 1 + sides.filter((other) => other.score > score).length,
  }));
}
