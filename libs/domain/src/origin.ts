import type { HostControl } from './inputs.js';
import { ABANDON_AFTER_MS } from './rules.js';
import type { Seating } from './view.js';

export const ORIGIN_KINDS = ['host', 'pairing', 'tournament'] as const;
export type OriginKind = (typeof ORIGIN_KINDS)[number];

/** What opened a match. */
export interface Origin {
  readonly kind: OriginKind;
  /** Which one, for a kind that has several. */
  readonly id?: string;
  /** Who has the controls of a tournament's table. */
  readonly organiserId?: string;
}

/** A player opened the table. */
export const HOST_ORIGIN: Origin = { kind: 'host' };

/** The `hostId` of a match that no player hosts. No host's caps apply to it. */
export const NO_HOST = '00000000-0000-0000-0000-000000000000';

/** Who may use the match's controls, and answers for them. */
export const controllerOf = ({ origin, hostId }: { origin: Origin; hostId: string }): string =>
  origin.organiserId ?? hostId;

export interface OriginRules {
  /** What the match's controller may do. */
  readonly controls: readonly HostControl['type'][];
  /** The longest wait for the first deal, which then goes ahead with a stand-in for whoever is missing. */
  readonly dealAfterMs: number;
  /** How long the whole match may take, for each of its hands. */
  readonly limitPerHandMs: number;
  /** Whether the players can agree to end it. */
  readonly mayAgree: boolean;
  /** When a match is abandoned that nobody has been at `since` then. */
  readonly abandonAt: (since: number, origin: Origin) => number;
  /** What becomes of a place that its player gives back in the lobby. */
  readonly vacated: 'open' | 'bot' | 'kept';
  /** Whether a user's own bot gets a stand-in, as a person does. */
  readonly standsInForBots: boolean;
  /** Why no match of this kind is rated; null if its own settings decide. */
  readonly unratedReason: string | null;
  /** Whether a caller who has the match's id may see its cards. */
  readonly mayRead: (callerId: string | null, seats: readonly Seating[]) => boolean;
}

const MINUTE_MS = 60_000;

/** What each kind means. Nothing else switches on the kind. */
export const ORIGINS: Readonly<Record<OriginKind, OriginRules>> = {
  host: {
    controls: ['edit', 'setSeat', 'start', 'pause', 'resume', 'end'],
    dealAfterMs: Infinity,
    limitPerHandMs: Infinity,
    mayAgree: true,
    abandonAt: (since) => since + ABANDON_AFTER_MS,
    vacated: 'open',
    standsInForBots: false,
    unratedReason: null,
    mayRead: () => true,
  },
  tournament: {
    controls: ['end'],
    dealAfterMs: MINUTE_MS,
    limitPerHandMs: 10 * MINUTE_MS,
    mayAgree: false,
    abandonAt: (since) => since + 2 * MINUTE_MS,
    vacated: 'kept',
    standsInForBots: true,
    unratedReason: "A tournament's tables are not rated.",
    mayRead: () => true,
  },
  pairing: {
    controls: [],
    dealAfterMs: 15_000,
    limitPerHandMs: Infinity,
    mayAgree: true,
    abandonAt: (since) => since + 10 * MINUTE_MS,
    vacated: 'bot',
    standsInForBots: true,
    unratedReason: null,
    mayRead: () => true,
  },
};
