import { itemAt, type Outcome, type Result, type Seating } from '@nertz/domain';
import type { MatchSummary, Stake } from '@nertz/protocol';
import { ordinal, signed, whole } from '../charts/format.js';
import { isShort } from '../shell/short-match.js';
import { isolated, seatName } from '../table/seat-words.js';

/** What says how a match ended. A summary is one. */
export interface Ending extends Pick<MatchSummary, 'totals' | 'endReason' | 'handsPlayed'> {
  readonly seats: readonly Seating[];
  readonly results: readonly Result[];
}

export const resultFor = ({ results }: Ending, playerId: string | null | undefined): Result | undefined =>
  results.find((result) => result.playerId === playerId);

const LABELS: Record<Exclude<Outcome, 'lost'>, string> = {
  won: 'Won',
  gave_up: 'Gave up',
  removed: 'Replaced',
  no_show: 'Never came',
  void: 'No result',
};

/** An outcome in a word or two. */
export const outcomeLabel = ({ outcome, rank }: Result): string =>
  outcome === 'lost' ? (rank === null ? 'Lost' : ordinal(rank)) : LABELS[outcome];

const hasHouseBot = ({ players }: Seating): boolean => players.some(({ bot }) => bot !== null);

/** The result that says why nobody saw the match through at a seat; undefined if somebody did. */
export function exitAt(ending: Ending, seat: number): Result | undefined {
  const seating = itemAt(ending.seats, seat);
  const results = seating.players.flatMap(({ id }) => resultFor(ending, id) ?? []);
  const stayed = results.some(({ outcome }) => outcome === 'won' || outcome === 'lost' || outcome === 'void');
  return stayed || hasHouseBot(seating)
    ? undefined
    : (results[0] ?? ending.results.find((result) => result.seat === seat));
}

/** House bots have no results, so one wins when no seat that stayed is above it. */
export function winningSeats(ending: Ending): number[] {
  const { seats, totals, results, handsPlayed, endReason } = ending;
  if (handsPlayed === 0 || endReason === 'abandoned') return [];
  const best = Math.max(...totals.filter((_, seat) => exitAt(ending, seat) === undefined));
  return [...seats.keys()].filter(
    (seat) =>
      results.some((result) => result.seat === seat && result.outcome === 'won') ||
      (hasHouseBot(itemAt(seats, seat)) && totals[seat] === best),
  );
}

/** Who won, by name. The reader is "You" only if they are among the winners. */
export function winnerLine(ending: Ending, own?: Result): string {
  const winners = winningSeats(ending);
  const nameAt = (seat: number): string => {
    if (own?.outcome === 'won' && own.seat === seat) return 'You';
    return seatName({ ...itemAt(ending.seats, seat), players: winnersAt(seat) });
  };
  // A partner who gave up has no share in the seat's win.
  const winnersAt = (seat: number): Seating['players'] =>
    itemAt(ending.seats, seat).players.filter(
      ({ id, bot }) => bot !== null || resultFor(ending, id)?.outcome === 'won',
    );
  const [first] = winners;
  if (first === undefined)
    return ending.endReason === 'abandoned' ? 'The match was abandoned' : 'Nobody wins';
  if (winners.length > 1) return `${winners.map(nameAt).join(' and ')} share the win`;
  if (own?.outcome === 'won') return 'You win!';
  return `${nameAt(first)} ${winnersAt(first).length > 1 ? 'win' : 'wins'}`;
}

/** Who won and who gave up, for a reader who may be neither. */
export function endingLine(ending: Ending): string {
  const quitters = ending.seats.flatMap((seating) => {
    const players = seating.players.filter(({ id }) => resultFor(ending, id)?.outcome === 'gave_up');
    return players.length > 0 ? `${seatName({ ...seating, players })} gave up` : [];
  });
  return [winnerLine(ending), ...quitters].join(' · ');
}

const OWN_HEADLINES: Partial<Record<Outcome, string>> = {
  gave_up: 'You gave up',
  removed: 'Your place was given away',
  no_show: 'You missed this match',
  void: 'No result for you',
};

/** The reader's own outcome comes first. Whatever the headline leaves unsaid follows it. */
export function headlineOf(ending: Ending, own: Result | undefined): [headline: string, rest?: string] {
  const winner = winnerLine(ending, own);
  const personal = own && OWN_HEADLINES[own.outcome];
  if (personal !== undefined) return [personal, winner];
  return own?.outcome === 'lost' ? [winner, `You came ${outcomeLabel(own)}`] : [winner];
}

const HOUSE_RULES = /^The rules differ from .*/;

/** The server's reasons are written for programmers too, and these name settings as the API does. */
const PLAINER: readonly [reason: RegExp, words: string][] = [
  [HOUSE_RULES, 'The match has house rules.'],
  [/^The targetScore is under (\d+)\./, 'The match is to fewer than $1 points.'],
  [/^The host chose the seed\./, 'This was practice, with a chosen deal.'],
];

const plainReason = (reason: string): string =>
  PLAINER.reduce((text, [pattern, words]) => text.replace(pattern, words), reason);

/** What a match did to a player's rating, or why it did nothing. */
export function ratingLine({ ratingChanges, seats, rules }: MatchSummary, result: Result): string {
  const { playerId, rank, unratedReason } = result;
  const rated = ratingChanges?.find((row) => row.playerId === playerId);
  if (rated !== undefined && rated.change !== 0)
    return `Rating ${signed(rated.change, whole)}, to ${whole(rated.rating)}.`;
  if (!ratingChanges && rank !== null) return 'The rating is being worked out.';
  if (rated === undefined && HOUSE_RULES.test(unratedReason ?? '') && isShort(rules))
    return 'Not rated. This was a short match.';
  if (rated === undefined) return `Not rated. ${plainReason(unratedReason ?? '')}`.trim();
  const otherwise =
    rank === seats.length
      ? 'Last place cannot gain.'
      : 'Beating rivals who are rated far lower gains nothing.';
  return `Rating unchanged. ${plainReason(unratedReason ?? otherwise)}`;
}

/** A player's outcome and rating, for any reader. */
export const resultLine = (match: MatchSummary, result: Result, name: string | null): string =>
  `${isolated(name ?? 'A player')}: ${outcomeLabel(result)}. ${ratingLine(match, result)}`;

const STAKES: Record<Outcome, string> = {
  won: 'This counts as a win.',
  lost: 'This counts as a loss.',
  gave_up: 'This counts as giving up: you come last, whatever the score.',
  removed: 'Your result stands as it was when your place was given away.',
  no_show: 'You have not played, so this does not count against you.',
  void: 'This costs you nothing: the match will have no result for you.',
};

/** What a way out of a match would mean. The change is an estimate, since the others may play on. */
export function stakeLine({ outcome, ratingChange }: Stake): string {
  if (!ratingChange) return `${STAKES[outcome]} Your rating stays as it is.`;
  const direction = ratingChange < 0 ? 'fall' : 'rise';
  return `${STAKES[outcome]} Your rating will ${direction} by about ${Math.abs(ratingChange)}.`;
}
