import type { HostControl } from './inputs.js';
import { ABANDON_AFTER_MS } from './rules.js';
import type { Seating } from './view.js';

export const ORIGIN_KINDS = ['host'] as const;
export type OriginKind = (typeof ORIGIN_KINDS)[number];

/** What opened a match. */
export interface Origin {
  readonly kind: OriginKind;
  /** Which one, for a kind that has several. */
  readonly id?: string;
}

/** A player opened the table. */
export const HOST_ORIGIN: Origin = { kind: 'host' };

export interface OriginRules {
  /** What the match's host may do. */
  readonly controls: readonly HostControl['type'][];
  /** How long the match waits with nobody there. */
  readonly abandonAfterMs: number;
  /** Why no match of this kind is rated; null if its own settings decide. */
  readonly unratedReason: string | null;
  /** Whether a caller who has the match's id may see its cards. */
  readonly mayRead: (callerId: string | null, seats: readonly Seating[]) => boolean;
}

/** What each kind means. Nothing else switches on the kind. */
export const ORIGINS: Readonly<Record<OriginKind, OriginRules>> = {
  host: {
    controls: ['edit', 'setSeat', 'start', 'pause', 'resume', 'end'],
    abandonAfterMs: ABANDON_AFTER_MS,
    unratedReason: null,
    mayRead: () => true,
  },
};
