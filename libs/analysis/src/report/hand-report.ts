import { fold, itemAt, type MatchEvent } from '@nertz/domain';
import type { KeptHand } from '@nertz/protocol';
import { FACTS_VERSION, handFacts } from '../facts/hand-facts.js';
import { measuresOf } from '../facts/measures.js';
import { lapsesIn } from './lapses.js';
import { seatReports } from './parts.js';
import { racesIn } from './races.js';
import { takeawayOf } from './takeaway.js';

/** Raise the last number when a report would change, as with a new `expert`, and kept ones are built again. */
export const REPORT_VERSION = `${FACTS_VERSION}.2`;

/**
 * The report on the hand that `log` ends with. The log begins at `seq` 1, and may lack the moves of earlier hands.
 * The same events always give the same report, with or without the seed.
 */
export function handReport(log: readonly MatchEvent[]): KeptHand {
  const ended = log.at(-1);
  if (ended?.type !== 'HandEnded') throw new Error('A report needs a finished hand');
  const start = log.findLastIndex(({ type }) => type === 'HandDealt');
  const deal = itemAt(log, start);
  const dealt = fold(log.slice(0, start + 1));
  const events = log.slice(start + 1);
  const { hand, reason, caller, scores } = ended;
  const { playMs, nertzPiles, players } = itemAt(handFacts(log, hand), 0);
  const lapsesOf = lapsesIn(dealt, deal, events);
  const seats = seatReports(dealt, events, scores).map((split, seat) => ({
    ...split,
    total: itemAt(scores, seat).total,
    nertzPile: [...itemAt(nertzPiles, seat)],
  }));
  const report = {
    hand,
    dealtSeq: deal.seq,
    endedSeq: ended.seq,
    reason,
    caller,
    playMs,
    seats,
    players: players.map((facts) => {
      const { playerId, seat, name, kind, bot } = facts;
      const measures = measuresOf([facts]);
      const player = { playerId, seat, name, kind, bot, measures, ...lapsesOf(playerId) };
      return { ...player, takeaway: takeawayOf(player, [{ playMs, seats }]) };
    }),
    races: racesIn(events),
  };
  return { report, reactionsMs: players.map(({ reactionsMs }) => reactionsMs) };
}
