import type { Result } from '@nertz/domain';
import type { TableResult } from './events.js';
import { finishedRounds, type Round, type TournamentState } from './state.js';

export interface Standing {
  readonly playerId: string;
  readonly rank: number;
  readonly score: number;
  /** The score of each finished round. */
  readonly rounds: readonly number[];
  /** Those of them, counting from 1, that the player missed or gave up. */
  readonly missed: readonly number[];
  /** They came to a table in at least one. */
  readonly played: boolean;
}

/** All that a tournament takes from a match. */
export function tableResultsOf({ results }: { readonly results: readonly Result[] }): TableResult[] {
  return results.map(({ playerId, lead, outcome }) => {
    const finished = outcome === 'won' || outcome === 'lost';
    return { playerId, lead, part: finished ? 'finished' : outcome === 'no_show' ? 'absent' : 'unfinished' };
  });
}

/** Equal scores share a rank. The order among them is kept. */
export function ranked<Row extends { readonly score: number }>(
  rows: readonly Row[],
): (Row & { rank: number })[] {
  const sorted = rows.toSorted((one, other) => other.score - one.score);
  let rank = 0;
  return sorted.map((row, index) => {
    if (row.score !== sorted[index - 1]?.score) rank = index + 1;
    return { ...row, rank };
  });
}

/** A lead at two to five seats is a whole number of twelfths. Sums are made so again, or equal ones could differ in their last bit. */
const inTwelfths = (score: number): number => Math.round(score * 12) / 12 + 0;

function scorerOf(round: Round): (playerId: string) => { score: number; part: TableResult['part'] } {
  const results = new Map(
    round.flatMap((table) => table.results ?? []).map((result) => [result.playerId, result]),
  );
  const leads = [...results.values()].flatMap(({ lead, part }) => (part === 'finished' ? [lead] : []));
  // Every finisher's lead can be above 0, at tables where stand-ins took the losses.
  const lowest = Math.min(0, ...leads);
  return (playerId) => {
    const { lead = Infinity, part = 'absent' } = results.get(playerId) ?? {};
    return {
      part,
      score: leads.length === 0 ? 0 : inTwelfths(part === 'finished' ? lead : Math.min(lead, lowest)),
    };
  };
}

/** Everyone who is entered or has played, best first. A round counts once all of its tables have ended. */
export function standingsOf(state: TournamentState): Standing[] {
  const scorers = finishedRounds(state).map(scorerOf);
  const rows = state.entrants.flatMap(({ playerId, standing }) => {
    const scored = scorers.map((scorer) => scorer(playerId));
    const played = scored.some(({ part }) => part !== 'absent');
    if (standing !== 'in' && !played) return [];
    const rounds = scored.map(({ score }) => score);
    const missed = scored.flatMap(({ part }, round) => (part === 'finished' ? [] : [round + 1]));
    return [
      { playerId, score: inTwelfths(rounds.reduce((sum, score) => sum + score, 0)), rounds, missed, played },
    ];
  });
  return ranked(rows);
}
