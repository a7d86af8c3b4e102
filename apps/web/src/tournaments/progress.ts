import type { Tournament } from '@nertz/protocol';
import { counted } from '../cards/card-names.js';

export type RoundTable = Tournament['tables'][number];

export const isEnded = ({ status }: Tournament): boolean => status === 'finished' || status === 'cancelled';

/** The tables of a round, in the order of their numbers. */
export const tablesOf = ({ tables }: Tournament, round: number): RoundTable[] =>
  tables.filter((table) => table.round === round);

export const tablesInPlay = (tournament: Tournament): RoundTable[] =>
  isEnded(tournament) ? [] : tournament.tables.filter(({ over }) => !over);

/** Whether somebody who enters now has a round left to play. */
export const hasRoundsLeft = (tournament: Tournament): boolean =>
  !isEnded(tournament) && tournament.round < tournament.rounds;

export const hasEntered = ({ entrants }: Tournament, id: string | undefined): boolean =>
  entrants.some(({ playerId }) => playerId === id);

export const lengthWords = ({ rounds, hands }: Tournament): string =>
  `${counted(rounds, 'round')} of ${counted(hands, 'hand')}`;
