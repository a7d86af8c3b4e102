import { hasCustomPace, hasHandicap } from './match-record.js';
import { ORIGINS } from './origin.js';
import { changedRules, PRESETS, type Rules } from './rules.js';
import type { State } from './state.js';

const MIN_RATED_TARGET = 25;
const FREE_KEYS: readonly (keyof Rules)[] = ['targetScore', 'countdownMs', 'idleResetMs', 'nextHandMs'];

/** Why a match does not count for ratings; null if it does. */
export function unratedReason({ view, record }: State): string | null {
  const { unratedReason: ofOrigin } = ORIGINS[record.origin.kind];
  if (ofOrigin !== null) return ofOrigin;
  if (record.deal !== undefined) return 'The deal has been played before.';
  const changed = changedRules(PRESETS[view.preset], view.rules).filter((key) => !FREE_KEYS.includes(key));
  if (changed.length > 0) return `The rules differ from the ${view.preset} preset in ${changed.join(', ')}.`;
  if (view.rules.targetScore < MIN_RATED_TARGET) return `The targetScore is under ${MIN_RATED_TARGET}.`;
  if (record.seeded) return 'The host chose the seed.';
  if (record.handicapped || hasHandicap(view)) return 'A seat has a handicap.';
  if (record.customPace || hasCustomPace(view)) return 'A bot has a custom pace.';
  return null;
}
