import type { DealtLayout } from './deal.js';
import type { EventOf, MatchEvent } from './events.js';
import type { Origin } from './origin.js';
import type { Seating, View } from './view.js';

/** Facts about the match as a whole that the view does not carry. */
export interface MatchRecord {
  readonly origin: Origin;
  readonly edition: number;
  readonly seed: string;
  readonly seeded: boolean;
  readonly commitment: string;
  /** The earlier deal that this match plays again. */
  readonly deal: readonly DealtLayout[] | undefined;
  /** The deals, from hand 1, that do not come from the seed: that one, or all of them while the seed is secret. */
  readonly givenDeals: readonly (readonly DealtLayout[])[];
  readonly createdAt: number;
  readonly startedAt: number | null;
  readonly endedAt: number | null;
  readonly handsPlayed: number;
  /** The latest event that changed the seats. */
  readonly seatsSeq: number;
  /** The number in the id of the latest house bot, so that no id is used twice. */
  readonly lastBot: number;
  /** Every account whose name the log holds. */
  readonly named: readonly string[];
  /** Whether any hand was dealt with a handicap, or with a bot at a custom pace. */
  readonly handicapped: boolean;
  readonly customPace: boolean;
}

const BOT_PREFIX = 'bot-';

export const houseBotId = (number: number): string => `${BOT_PREFIX}${number}`;
export const isHouseBotId = (id: string): boolean => id.startsWith(BOT_PREFIX);

const lastBotAmong = (seats: readonly Seating[]): number =>
  Math.max(
    0,
    ...seats.flatMap(({ players }) =>
      players.map(({ id, bot }) => (bot === null || id === null ? 0 : Number(id.slice(BOT_PREFIX.length)))),
    ),
  );

const withAccountsOf = (named: readonly string[], seats: readonly Pick<Seating, 'players'>[]): string[] => {
  const players = seats.flatMap((seat) => seat.players);
  return [
    ...new Set([...named, ...players.flatMap(({ id, bot }) => (id !== null && bot === null ? [id] : []))]),
  ];
};

export const hasHandicap = ({ seats, rules }: View): boolean =>
  seats.some(({ nertzPileSize }) => nertzPileSize !== null && nertzPileSize !== rules.nertzPileSize);

export const hasCustomPace = ({ seats }: View): boolean =>
  seats.some(({ players }) => players.some(({ paceMs }) => paceMs !== null));

export const newRecord = ({
  seq,
  origin,
  edition,
  seed,
  seeded,
  commitment,
  deal,
  at,
  seats,
}: EventOf<'MatchCreated'>): MatchRecord => ({
  origin,
  edition,
  seed,
  seeded,
  commitment,
  deal,
  givenDeals: deal === undefined ? [] : [deal],
  createdAt: at,
  startedAt: null,
  endedAt: null,
  handsPlayed: 0,
  seatsSeq: seq,
  lastBot: lastBotAmong(seats),
  named: withAccountsOf([], seats),
  handicapped: false,
  customPace: false,
});

export function evolveRecord(record: MatchRecord, event: MatchEvent, after: View): MatchRecord {
  switch (event.type) {
    case 'SeatsChanged':
      return {
        ...record,
        seatsSeq: event.seq,
        lastBot: Math.max(record.lastBot, lastBotAmong(event.seats)),
        named: withAccountsOf(record.named, event.seats),
      };
    case 'SeatTaken':
      return { ...record, seatsSeq: event.seq, named: withAccountsOf(record.named, after.seats) };
    case 'MatchStarted':
      return { ...record, seatsSeq: event.seq, startedAt: event.at };
    case 'HandDealt':
      return {
        ...record,
        handicapped: record.handicapped || hasHandicap(after),
        customPace: record.customPace || hasCustomPace(after),
      };
    case 'HandEnded':
      return { ...record, handsPlayed: event.hand };
    case 'MatchEnded':
      return { ...record, endedAt: event.at };
    default:
      return record;
  }
}
