import type { Account } from '@nertz/domain';
import type { SeatedTable, Settings, TableResult, TournamentEvent, TournamentEventBody } from './events.js';

export const TOURNAMENT_STATUSES = ['open', 'running', 'finished', 'cancelled'] as const;

export interface Entrant {
  readonly playerId: string;
  readonly kind: Account['kind'];
  readonly nertzPileSize: number | null;
  readonly standing: 'in' | 'withdrawn' | 'barred';
  /** How often they have entered. */
  readonly entries: number;
}

export interface RoundTable extends SeatedTable {
  /** Null while the table plays. */
  readonly results: readonly TableResult[] | null;
}
export type Round = readonly RoundTable[];

export interface TournamentState {
  readonly id: string;
  readonly organiserId: string;
  readonly seq: number;
  readonly settings: Settings;
  readonly status: (typeof TOURNAMENT_STATUSES)[number];
  /** Everyone who has ever entered, in that order. */
  readonly entrants: readonly Entrant[];
  readonly rounds: readonly Round[];
  readonly createdAt: number;
  readonly editedAt: number;
  readonly pausedAt: number | null;
  readonly resumedAt: number;
  /** When the tournament started, or the latest table ended. */
  readonly idleSince: number;
  readonly endedAt: number | null;
}

export const isEnded = ({ status }: Pick<TournamentState, 'status'>): boolean =>
  status === 'finished' || status === 'cancelled';
export const isFinished = (round: Round): boolean => round.every(({ results }) => results !== null);
export const finishedRounds = ({ rounds }: TournamentState): Round[] => rounds.filter(isFinished);
export const currentEntrants = ({ entrants }: TournamentState): Entrant[] =>
  entrants.filter(({ standing }) => standing === 'in');
export const entrantOf = ({ entrants }: TournamentState, playerId: string): Entrant | undefined =>
  entrants.find((entrant) => entrant.playerId === playerId);

const changed = (
  { entrants }: TournamentState,
  playerId: string,
  change: Partial<Entrant>,
): Pick<TournamentState, 'entrants'> => ({
  entrants: entrants.map((entrant) => (entrant.playerId === playerId ? { ...entrant, ...change } : entrant)),
});

function changeOf(state: TournamentState, event: TournamentEvent): Partial<TournamentState> {
  const { at } = event;
  switch (event.type) {
    case 'TournamentCreated':
      return {};
    case 'TournamentEdited':
      return { settings: event.settings, editedAt: at };
    case 'Entered': {
      const { playerId, kind } = event;
      const entries = (entrantOf(state, playerId)?.entries ?? 0) + 1;
      if (entries > 1) return changed(state, playerId, { standing: 'in', entries });
      return {
        entrants: [...state.entrants, { playerId, kind, nertzPileSize: null, standing: 'in', entries }],
      };
    }
    case 'Withdrew':
      return changed(state, event.playerId, { standing: event.barred ? 'barred' : 'withdrawn' });
    case 'HandicapSet':
      return changed(state, event.playerId, { nertzPileSize: event.nertzPileSize });
    case 'TournamentStarted':
      return { status: 'running', idleSince: at };
    case 'TournamentPaused':
      return { pausedAt: at };
    case 'TournamentResumed':
      return { pausedAt: null, resumedAt: at };
    case 'RoundSeated':
      return { rounds: [...state.rounds, event.tables.map((table) => ({ ...table, results: null }))] };
    case 'TableEnded': {
      const { matchId, results } = event;
      const round = (state.rounds.at(-1) ?? []).map((table) =>
        table.matchId === matchId ? { ...table, results } : table,
      );
      return { rounds: state.rounds.with(-1, round), idleSince: at };
    }
    case 'TournamentEnded':
      return {
        status: finishedRounds(state).length > 0 ? 'finished' : 'cancelled',
        pausedAt: null,
        endedAt: at,
      };
  }
}

export const evolveTournament = (state: TournamentState, event: TournamentEvent): TournamentState => ({
  ...state,
  ...changeOf(state, event),
  seq: event.seq,
});

export function foldTournament(events: readonly TournamentEvent[]): TournamentState {
  const [first] = events;
  if (first?.type !== 'TournamentCreated') throw new Error('A tournament begins with TournamentCreated');
  const { id, organiserId, settings, seq, at } = first;
  const times = { createdAt: at, editedAt: at, pausedAt: null, resumedAt: at, idleSince: at, endedAt: null };
  return events.reduce(evolveTournament, {
    id,
    organiserId,
    seq,
    settings,
    status: 'open',
    entrants: [],
    rounds: [],
    ...times,
  });
}

/** New events, and the state after them. */
export interface Step {
  readonly events: readonly TournamentEvent[];
  readonly state: TournamentState;
}

export const withEvent = ({ events, state }: Step, body: TournamentEventBody, at: number): Step => {
  const event = { ...body, seq: state.seq + 1, at };
  return { events: [...events, event], state: evolveTournament(state, event) };
};
