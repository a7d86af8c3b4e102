import { commitmentOf, fold, isOver, type MatchEvent } from '@nertz/domain';
import {
  amended,
  type LogSummary,
  type MatchSummary,
  type Replay,
  summarize,
  upgradeReplay,
} from '@nertz/protocol';
import { firstMisdeal } from './cards-dealt.js';
import { differenceOf, shown } from './difference.js';
import { type Fault, fault } from './fault.js';
import { rejudge } from './rejudge.js';

export interface Sound {
  readonly ok: true;
  /** False for an unfinished match, whose seed is still secret: its deals were only checked to be whole decks. */
  readonly complete: boolean;
  readonly events: number;
  readonly hands: number;
  readonly races: number;
  readonly totals: readonly number[];
  readonly winners: readonly number[];
}

export type Verdict = Sound | Fault;

/** What cannot change once a hand has been dealt. */
const SETTLED = [
  'id',
  'hostId',
  'origin',
  'preset',
  'rules',
  'seeded',
  'commitment',
  'createdAt',
  'startedAt',
  'winners',
  'endReason',
  'endedAt',
] as const;

function logFault({ match, events }: Replay, log: readonly MatchEvent[]): Fault | null {
  const [created] = events;
  if (created === undefined) return null;
  if (created.type !== 'MatchCreated') return fault('unsound', 'A match begins with MatchCreated.', 1);
  const { seed, commitment } = created;
  if (seed === undefined && isOver(match)) return fault('unsound', 'The finished match lacks its seed.', 1);
  if (seed !== undefined && commitmentOf(seed) !== commitment) {
    return fault('unsound', 'The commitment is not the SHA-256 of the seed.', 1);
  }
  const misdeal = firstMisdeal(created, log);
  if (misdeal?.seq === 1) return misdeal;
  const dealt = misdeal === null ? log : log.slice(0, (misdeal.seq ?? 0) - 1);
  const deals = dealt.flatMap((event) => (event.type === 'HandDealt' ? [event.layouts] : []));
  const given = created.deal === undefined ? [] : [created.deal];
  return rejudge(dealt, seed === undefined && given.length === 0 ? deals : given) ?? misdeal;
}

function endFault(match: MatchSummary, log: readonly MatchEvent[]): Fault | null {
  const last = log.at(-1);
  if (last?.type === 'MatchEnded') return null;
  const hands = last === undefined ? 0 : last.type === 'HandEnded' ? last.hand : -1;
  if (!isOver(match) && hands >= match.handsPlayed) return null;
  const end = isOver(match) ? 'the match' : `hand ${match.handsPlayed}`;
  return fault('cut_short', `The replay is cut short: it stops before the end of ${end}.`, log.length + 1);
}

/** A reason is wording, which a release may change. */
const withoutWording = (summary: LogSummary): LogSummary => ({
  ...summary,
  unratedReason: null,
  results: summary.results.map((result) => ({
    ...result,
    unratedReason: result.unratedReason && 'a reason',
  })),
});

/** An unfinished match goes on after its replay stops, so its summary is held only to what is settled. */
function summaryFault(match: MatchSummary, logged: LogSummary): Fault | null {
  const [claimed, whole] = [withoutWording(match), withoutWording(logged)];
  const scored = match.handsPlayed === logged.handsPlayed ? (['totals'] as const) : [];
  const keys = isOver(logged) ? (Object.keys(whole) as (keyof typeof whole)[]) : [...SETTLED, ...scored];
  for (const key of keys) {
    // A replay from before there were results has none.
    if (key === 'results' && match.results.length === 0) continue;
    const difference = differenceOf({ [key]: claimed[key] }, { [key]: whole[key] });
    if (difference === null) continue;
    const { field, found, wanted } = difference;
    return fault('unsound', `match.${field} is ${shown(found)}, but the events give ${shown(wanted)}.`);
  }
  return null;
}

/** Judges a whole replay again, by the same rules that the server runs. */
export function verifyReplay(given: Replay): Verdict {
  const replay = upgradeReplay(given);
  const { match, events } = replay;
  const log = events.map((event) =>
    event.type === 'MatchCreated' ? { ...event, seed: event.seed ?? '' } : event,
  );
  const wrong = logFault(replay, log) ?? endFault(match, log);
  if (wrong !== null) return wrong;
  const logged = log.length === 0 ? null : amended(summarize(fold(log)), match.amendments);
  return (
    (logged && summaryFault(match, logged)) ?? {
      ok: true,
      complete: isOver(match),
      events: log.length,
      hands: logged?.handsPlayed ?? 0,
      races: log.filter(({ type }) => type === 'RaceLost').length,
      totals: logged?.totals ?? match.seats.map(() => 0),
      winners: logged?.winners ?? [],
    }
  );
}
