import type { HostControl } from './inputs.js';
import { ABANDON_AFTER_MS } from './rules.js';
import type { Seating } from './view.js';

export const ORIGIN_KINDS = ['host', 'pairing'] as const;
export type OriginKind = (typeof ORIGIN_KINDS)[number];

/** What opened a match. */
export interface Origin {
  readonly kind: OriginKind;
  /** Which one, for a kind that has several. */
  readonly id?: string;
}

/** A player opened the table. */
export const HOST_ORIGIN: Origin = { kind: 'host' };

/** The `hostId` of a match that no player hosts. No host's caps apply to it. */
export const NO_HOST = '00000000-0000-0000-0000-000000000000';

export interface OriginRules {
  /** What the match's host may do. */
  readonly controls: readonly HostControl['type'][];
  /** The longest wait for the first deal, which then goes ahead with a stand-in for whoever is missing. */
  readonly dealAfterMs: number;
  /** When a match is abandoned that nobody has been at `since` then. */
  readonly abandonAt: (since: number, origin: Origin) => number;
  /** What becomes of a place that its player gives back in the lobby. */
  readonly vacated: 'open' | 'bot';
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
    abandonAt: (since) => since + ABANDON_AFTER_MS,
    vacated: 'open',
    standsInForBots: false,
    unratedReason: null,
    mayRead: () => true,
  },
  pairing: {
    controls: [],
    dealAfterMs: 15_000,
    abandonAt: (since) => since + 10 * MINUTE_MS,
    vacated: 'bot',
    standsInForBots: true,
    unratedReason: null,
    mayRead: () => true,
  },
};
