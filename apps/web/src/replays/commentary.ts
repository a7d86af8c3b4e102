import { itemAt, type MatchEvent, placeOf, type View } from '@nertz/domain';
import { cardName } from '../cards/card-names.js';
import { handEnding } from '../results/hand-words.js';
import { endingLine } from '../results/outcome-words.js';
import { isolated, seatName } from '../table/seat-words.js';
import type { Timeline } from './timeline.js';

const SOURCES = { nertz: 'the Nertz pile', waste: 'the waste', work: 'a work pile' } as const;
const RESETS = {
  stuck: 'nobody can move',
  agreed: 'everyone is stuck',
  idle: 'no progress for a while',
} as const;

/** An event in a sentence. `view` is any view of the same hand. */
export function commentOn(event: MatchEvent, view: View, timeline: Timeline): string {
  const nameIn = (cause: MatchEvent | undefined): string => {
    const name = cause && 'playerId' in cause ? placeOf(view, cause.playerId)?.player.name : null;
    return `${isolated(name ?? 'A player')}${cause && 'standIn' in cause ? '’s stand-in' : ''}`;
  };
  const who = nameIn(event);
  const seatAt = (seat: number): string => seatName(itemAt(view.seats, seat));
  switch (event.type) {
    case 'HandDealt':
      return `Hand ${event.hand} is dealt`;
    case 'StockTurned':
      return `${who} turns ${event.top === null ? 'the stock' : `up the ${cardName(event.top)}`}`;
    case 'StockRecycled':
      return `${who} turns the waste over`;
    case 'CardPlayed':
      return `${who} plays the ${cardName(event.card)} from ${SOURCES[event.from]}`;
    case 'CardMoved':
      return `${who} moves the ${cardName(event.card)} from ${SOURCES[event.from]} to pile ${event.pile + 1}`;
    case 'RaceLost':
      return `${who} loses the ${cardName(event.card)} race: ${nameIn(timeline.eventAt(event.winnerSeq))} was ${event.marginMs} ms sooner`;
    case 'StocksReset':
      return `Stocks reset: ${RESETS[event.reason]}`;
    case 'StandInStarted':
      return `A bot stands in for ${who}`;
    case 'StandInEnded':
      return `${who} is back`;
    case 'PlayerResigned':
      return `${who} resigns`;
    case 'HandEnded':
      return handEnding(event, event.caller === null ? null : seatAt(event.caller));
    case 'MatchEnded':
      return timeline.ending ? `The match ends: ${endingLine(timeline.ending)}` : 'The match ends';
    default:
      return '';
  }
}
