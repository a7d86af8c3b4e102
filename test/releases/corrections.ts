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
}

/**
 * The frozen answers that were wrong, and that today's server is meant to give differently.
 * A corrected field may change its value, and a list its items, but it must still be there.
 * A correction that matches no change fails the tests too.
 */
export const CORRECTIONS: readonly Correction[] = [];
