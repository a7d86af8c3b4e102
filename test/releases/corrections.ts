export interface Correction {
  /** The frozen releases that gave the wrong result. */
  readonly releases: readonly number[];
  /** Why it was wrong. */
  readonly reason: string;
  /** The request, such as `/v1/leaderboard?kind=bot`. */
  readonly path: RegExp;
  /** The place in its answer as a failing test prints it, such as `items[0].rating`. */
  readonly field: RegExp;
  /** The right value, if there is just one. */
  readonly now?: unknown;
  /** The field lies in a list whose items are now others, which need not have the same optional fields. */
  readonly otherItems?: true;
}

const ZOE = '9cc1e68d-5687-4737-b0b5-95708a7cdd99';
const FIRST_HAND =
  'Zoë gained from a match that Ada gave up before any hand was finished, which is void for her.';

/**
 * The frozen answers that were wrong, and that today's server is meant to give differently.
 * A corrected field may change its value, and a list its items, but it must still be there.
 * A correction that matches no change fails the tests too.
 */
export const CORRECTIONS: readonly Correction[] = [
  {
    releases: [1],
    reason: `${FIRST_HAND} Her rating rests on one match.`,
    path: new RegExp(`^/v1/(players/${ZOE}(/ratings)?|leaderboard)$`),
    field: /^(items|(rating|items\[0\])\.(rating|mu|sigma|matches))$/,
  },
  {
    releases: [1],
    reason: `${FIRST_HAND} It is not among her matches.`,
    path: new RegExp(`^/v1/players/${ZOE}/analytics$`),
    field: /^((recent\.)?totals\.(matches|winRate)|recent\.matches)$/,
  },
  {
    releases: [1],
    reason: `${FIRST_HAND} Ada did not finish behind her.`,
    path: /groupBy=opponent/,
    field: /^(groups\[1\]|rows\[0\])\.behind$/,
  },
  {
    releases: [1],
    reason: 'One card could fill several key moments, and some costly misses were overlooked.',
    path: /\/analysis/,
    field: /^(version$|(hands\[\d+\]\.)?players\[\d+\]\.keyMoments)/,
    otherItems: true,
  },
];
