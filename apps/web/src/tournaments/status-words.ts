import type { Tournament, TournamentStanding } from '@nertz/protocol';
import { counted } from '../cards/card-names.js';
import { isolated } from '../table/seat-words.js';
import { tablesInPlay, tablesOf } from './progress.js';

/** A round that is due is seated within this time, if there are two to seat. */
export const SEATING_MS = 3000;
const COUNTDOWN_FROM_MS = 3_600_000;
const MOST_WINNERS_NAMED = 3;

const WHEN = new Intl.DateTimeFormat('en-GB', {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'short',
});

export const SCORING =
  'A round scores your total less the average of the others at your table, and a round that you miss or give up scores no more than its lowest finisher.';

export interface StatusWords {
  readonly headline: string;
  /** A countdown of this length follows the headline. */
  readonly leftMs?: number;
  readonly detail?: string;
}

/** When the tournament next moves on by itself; Infinity if no time is set. */
export const dueAt = ({ status, startsAt, nextRoundAt }: Tournament): number =>
  (status === 'open' ? startsAt : nextRoundAt) ?? Infinity;

function winnerWords(standings: readonly TournamentStanding[]): string {
  const names = standings.flatMap(({ rank, name }) => (rank === 1 ? isolated(name) : []));
  if (names.length === 1) return `${names.join()} wins`;
  const who =
    names.length > MOST_WINNERS_NAMED
      ? counted(names.length, 'player')
      : new Intl.ListFormat('en-GB').format(names);
  return `${who} share the win`;
}

function beforeRound(tournament: Tournament, leftMs: number): StatusWords {
  const { status, entrants, round } = tournament;
  const next = `Round ${round + 1}`;
  if (leftMs === Infinity)
    return { headline: 'Open for entries', detail: 'It begins when the organiser starts it.' };
  if (leftMs > COUNTDOWN_FROM_MS)
    return { headline: 'Open for entries', detail: `It begins on ${WHEN.format(dueAt(tournament))}.` };
  if (leftMs > 0) return { headline: `${next} begins in`, leftMs };
  if (leftMs > -SEATING_MS && entrants.length >= 2) return { headline: `${next} is about to begin` };
  return {
    headline: 'Waiting for two players',
    detail:
      status === 'open'
        ? 'It begins as soon as two have entered.'
        : `${next} begins as soon as two entrants are online. After ten minutes without them, the tournament ends.`,
  };
}

/** How things stand, `leftMs` before the time that `dueAt` gives. */
export function statusWords(
  tournament: Tournament,
  standings: readonly TournamentStanding[],
  leftMs: number,
): StatusWords {
  const { status, round, rounds, paused } = tournament;
  if (status === 'cancelled')
    return { headline: 'Cancelled', detail: 'It ended before any round was finished.' };
  if (status === 'finished') {
    const played = standings[0]?.rounds.length ?? 0;
    return { headline: winnerWords(standings), detail: `It finished after ${counted(played, 'round')}.` };
  }
  const playing = tablesInPlay(tournament).length;
  if (playing > 0) {
    const tables = counted(tablesOf(tournament, round).length, 'table');
    const held = paused && round < rounds ? ' The organiser is holding the next round.' : '';
    return {
      headline: `Round ${round} of ${rounds}`,
      detail: `${playing} of ${tables} still playing.${held}`,
    };
  }
  if (round === rounds) return { headline: 'The last round is over' };
  if (paused)
    return { headline: `Round ${round + 1} is held`, detail: 'It begins when the organiser resumes.' };
  return beforeRound(tournament, leftMs);
}

/** A title is blank once its organiser has been erased. */
export const titleOf = ({ title }: { readonly title: string }): string => title || 'Untitled tournament';
