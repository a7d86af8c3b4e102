import { declare, type EventOf, faceOf, type MatchEvent } from '@nertz/domain';
import type { Race, Racer } from '@nertz/protocol';

function racerOf(event: EventOf<'CardPlayed' | 'RaceLost'>): Racer {
  const { seq, seat, playerId, standIn = false, actedAt, receivedAt, claimedAt, rttMs, allowanceMs } = event;
  return { seq, seat, playerId, standIn, actedAt, receivedAt, claimedAt, rttMs, allowanceMs };
}

/** Every race among a hand's events, with both sides' timings. */
export function racesIn(events: readonly MatchEvent[]): Race[] {
  const plays = new Map<number, EventOf<'CardPlayed'>>();
  return events.flatMap((event) => {
    if (event.type === 'CardPlayed') plays.set(event.seq, event);
    if (event.type !== 'RaceLost') return [];
    const won = plays.get(event.winnerSeq);
    const card = faceOf(declare(event.card, event.as));
    if (won === undefined || card === null) return [];
    return {
      card,
      foundation: won.foundation,
      winner: racerOf(won),
      loser: racerOf(event),
      marginMs: event.marginMs,
      arrivalWouldDiffer: event.receivedAt < won.receivedAt,
    };
  });
}
