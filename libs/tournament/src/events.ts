import type { Account, Preset, Rules, Visibility } from '@nertz/domain';

/** The rules that a tournament sets for its tables itself. */
export type FixedRule = 'targetScore' | 'maxHands' | 'nextHandMs' | 'standIn' | 'sameDeal';

export interface Settings {
  readonly title: string;
  readonly rounds: number;
  /** In each round. */
  readonly hands: number;
  readonly preset: Preset;
  readonly rules: Partial<Omit<Rules, FixedRule>>;
  /** Null if the organiser starts it. */
  readonly startsAt: number | null;
  readonly breakMs: number;
  readonly visibility: Visibility;
  readonly league: string | null;
  readonly kind: Account['kind'] | 'any';
}

/** What a match's results say of one player. */
export interface TableResult {
  readonly playerId: string;
  readonly lead: number;
  readonly part: 'finished' | 'unfinished' | 'absent';
}

export interface SeatedTable {
  readonly matchId: string;
  readonly playerIds: readonly string[];
}

/** The log holds ids and no names, so a new name shows in every tournament. */
export type TournamentEventBody =
  | {
      readonly type: 'TournamentCreated';
      readonly id: string;
      readonly organiserId: string;
      readonly settings: Settings;
    }
  | { readonly type: 'TournamentEdited'; readonly settings: Settings }
  | { readonly type: 'Entered'; readonly playerId: string; readonly kind: Account['kind'] }
  /** Whoever the organiser removes is `barred`. */
  | { readonly type: 'Withdrew'; readonly playerId: string; readonly barred: boolean }
  | { readonly type: 'HandicapSet'; readonly playerId: string; readonly nertzPileSize: number | null }
  | { readonly type: 'TournamentStarted' }
  | { readonly type: 'TournamentPaused' }
  | { readonly type: 'TournamentResumed' }
  | { readonly type: 'RoundSeated'; readonly tables: readonly SeatedTable[] }
  | { readonly type: 'TableEnded'; readonly matchId: string; readonly results: readonly TableResult[] }
  | { readonly type: 'TournamentEnded' };

export type TournamentEvent = TournamentEventBody & { readonly seq: number; readonly at: number };
