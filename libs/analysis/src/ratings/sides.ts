import {
  botsUncountedReason,
  isAtHostsSeat,
  itemAt,
  type Participant,
  type Result,
  resultsOf,
  type State,
  uncountedReason,
} from '@nertz/domain';
import type { Side } from '@nertz/protocol';

/** A side before it is ranked. Higher scores are better. */
type Scored = Omit<Side, 'rank'> & { readonly score: number };

function accountSide(
  one: Participant,
  { outcome, unratedReason, tooFast }: Result,
  { view, participation }: State,
): Scored[] {
  if (outcome === 'no_show') return [];
  const forfeited = outcome === 'gave_up';
  return [
    {
      members: [{ id: one.id, bot: null, noGain: unratedReason !== null, tooFast }],
      seat: one.seat,
      atHostsSeat: isAtHostsSeat(one, participation.participants, view.hostId),
      score: forfeited ? -Infinity : itemAt(view.seats, one.seat).total,
      forfeited,
      untouched: outcome === 'void',
      noPrize: outcome === 'void',
      latecomer: one.latecomer,
      totalsAtExit: outcome === 'removed' ? one.replaced?.totals : undefined,
    },
  ];
}

/** A bot that was swapped out stays a rival, so that the swap spares nobody a loss to it. */
function botSide({ id, bot, seat, latecomer, replaced }: Participant, state: State): Scored[] {
  if (latecomer) return [];
  const noPrize = replaced !== null || botsUncountedReason(state) !== null;
  const score = itemAt(state.view.seats, seat).total;
  return [{ members: [{ id, bot }], seat, score, forfeited: false, noPrize, totalsAtExit: replaced?.totals }];
}

/** Partners are one side if both played the match from its start to its end. */
function withPartnersJoined(sides: readonly Scored[]): Scored[] {
  const isWhole = (side: Scored): boolean =>
    !side.forfeited && !side.untouched && !side.latecomer && !side.totalsAtExit;
  const together = (one: Scored, other: Scored): boolean =>
    one === other || (one.seat === other.seat && isWhole(one) && isWhole(other));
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
  const { participants, totalsWhenUnrated } = state.participation;
  if (uncountedReason(state) !== null && totalsWhenUnrated === null) return [];
  const results = resultsOf(state);
  const all = withPartnersJoined(
    participants.flatMap((one) => {
      const result = results.find(({ playerId }) => playerId === one.id);
      return result === undefined ? botSide(one, state) : accountSide(one, result, state);
    }),
  );
  // Making a match unrated must not spare the host's seat the loss that it then faced.
  const sides =
    totalsWhenUnrated === null
      ? all
      : all.map((side) =>
          side.atHostsSeat ? { ...side, totalsAtExit: totalsWhenUnrated } : { ...side, untouched: true },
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
