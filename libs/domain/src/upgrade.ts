import type { LiveEvent, MatchEvent } from './events.js';
import { HOST_ORIGIN, type Origin } from './origin.js';
import { PRESETS, type Rules } from './rules.js';
import type { View } from './view.js';
import { initialWaits } from './waits.js';

/** A new rule's standard value must be how the game was played before it, in every preset that existed then. */
const withNewRules = (rules: Rules): Rules => ({ ...PRESETS.standard, ...rules });

/** Fills in what an older release left out of a match's setup, as `MatchCreated` and a summary both hold it. */
export function upgradeSetup<Setup extends { readonly rules: Rules; readonly origin?: Origin }>(
  setup: Setup,
): Setup {
  return { ...setup, rules: withNewRules(setup.rules), origin: setup.origin ?? HOST_ORIGIN };
}

/**
 * Brings an event from any release up to today's, by filling in what it lacks. It never changes what is there.
 * Every reader of a log or a replay goes through it.
 */
export function upgradeEvent<Event extends MatchEvent | LiveEvent>(event: Event): Event {
  const known: MatchEvent | LiveEvent = event;
  switch (known.type) {
    case 'MatchCreated':
      return { ...event, ...upgradeSetup(known), edition: known.edition ?? 1 };
    case 'RulesChanged':
    case 'MatchStarted':
      return { ...event, rules: withNewRules(known.rules) };
    default:
      return event;
  }
}

/** The same for a view from an older server, as during an upgrade. Such a server lets nobody go on without the host. */
export const upgradeView = (view: View): View => ({
  ...view,
  origin: view.origin ?? HOST_ORIGIN,
  dealsAt: view.dealsAt ?? null,
  endsAt: view.endsAt ?? null,
  rules: withNewRules(view.rules),
  waits: view.waits ?? initialWaits({ hostId: view.hostId, seats: [], actedAt: 0 }),
});
