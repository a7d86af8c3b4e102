import { closingOf } from './days.js';
import type { HostControl } from './inputs.js';
import { ABANDON_AFTER_MS } from './rules.js';

export const ORIGIN_KINDS = ['host', 'pairing', 'tournament', 'daily'] as const;
export type OriginKind = (typeof ORIGIN_KINDS)[number];

/** What opened a match. */
export interface Origin {
  readonly kind: OriginKind;
  /** Which one, for a kind that has several: a tournament's id, or a daily deal's date. */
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
  /** Whether users' own bots play on when every person has left. */
  readonly botsPlayOn: boolean;
  /** Why no match of this kind is rated; null if its own settings decide. */
  readonly unratedReason: string | null;
  /** Until when its cards are kept from those who have not played them. */
  readonly sealedUntil: (origin: Origin) => number;
}

const MINUTE_MS = 60_000;

const closingOfDay = ({ id = '' }: Origin): number => closingOf(id);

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
    botsPlayOn: false,
    unratedReason: null,
    sealedUntil: () => 0,
  },
  tournament: {
    controls: ['end'],
    dealAfterMs: MINUTE_MS,
    limitPerHandMs: 10 * MINUTE_MS,
    mayAgree: false,
    abandonAt: (since) => since + 2 * MINUTE_MS,
    vacated: 'kept',
    standsInForBots: true,
    botsPlayOn: true,
    unratedReason: "A tournament's tables are not rated.",
    sealedUntil: () => 0,
  },
  pairing: {
    controls: [],
    dealAfterMs: 15_000,
    limitPerHandMs: Infinity,
    mayAgree: true,
    abandonAt: (since) => since + 10 * MINUTE_MS,
    vacated: 'bot',
    standsInForBots: true,
    botsPlayOn: false,
    unratedReason: null,
    sealedUntil: () => 0,
  },
  daily: {
    controls: [],
    dealAfterMs: Infinity,
    limitPerHandMs: Infinity,
    mayAgree: false,
    abandonAt: (since, origin) => Math.max(since, closingOfDay(origin)),
    vacated: 'bot',
    standsInForBots: false,
    botsPlayOn: false,
    unratedReason: 'The match is a daily deal.',
    sealedUntil: closingOfDay,
  },
};
