import { changedRules, PRESETS } from '@nertz/domain';
import type { Tournament, TournamentChanges } from '@nertz/protocol';

const PLAIN_FIELDS = [
  'title',
  'rounds',
  'hands',
  'startsAt',
  'breakMs',
  'league',
  'kind',
  'visibility',
] as const;

/** What the organiser's form holds. */
export type Draft = Pick<Tournament, (typeof PLAIN_FIELDS)[number] | 'rules'>;

/** The server's defaults. */
export const BLANK: Draft = {
  title: '',
  rounds: 3,
  hands: 3,
  startsAt: null,
  breakMs: 30_000,
  league: null,
  kind: 'any',
  visibility: 'unlisted',
  rules: PRESETS.standard,
};

/** Only what differs is sent, so that a form that was left open undoes nothing. */
export function changesBetween(before: Draft, draft: Draft): TournamentChanges {
  const after = { ...draft, league: draft.league?.trim() || null };
  const fields = PLAIN_FIELDS.filter((key) => before[key] !== after[key]).map((key) => [key, after[key]]);
  const rules = changedRules(before.rules, after.rules).map((key) => [key, after.rules[key]]);
  return { ...Object.fromEntries(fields), ...(rules.length > 0 && { rules: Object.fromEntries(rules) }) };
}

/** A time as a `datetime-local` field holds it: on the reader's clock, with no zone. */
export const localTime = (time: number): string =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
