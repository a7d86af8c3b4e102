import type { MatchEvent } from './events.js';
import { isHouseBotId } from './match-record.js';

/** No hand sees a card and moves it this soon after its last action, time after time. */
const QUICK_MS = 150;
const FEWEST_CARD_MOVES = 15;

/** What one account has done in the whole match. */
export interface MoveCount {
  readonly playerId: string;
  readonly own: number;
  readonly byStandIn: number;
  /** Their own plays and moves, without turns of the stock, which anyone can repeat quickly. */
  readonly cards: number;
  readonly quickCards: number;
  readonly lastActedAt: number | null;
}

export const moveCountOf = (counts: readonly MoveCount[], playerId: string): MoveCount =>
  counts.find((count) => count.playerId === playerId) ?? {
    playerId,
    own: 0,
    byStandIn: 0,
    cards: 0,
    quickCards: 0,
    lastActedAt: null,
  };

export const isFasterThanHands = ({ cards, quickCards }: MoveCount): boolean =>
  cards >= FEWEST_CARD_MOVES && 2 * quickCards > cards;

export function evolveMoveCounts(counts: readonly MoveCount[], event: MatchEvent): readonly MoveCount[] {
  const isCard = event.type === 'CardPlayed' || event.type === 'CardMoved';
  if (!isCard && event.type !== 'StockTurned' && event.type !== 'StockRecycled') return counts;
  const { playerId, actedAt, standIn } = event;
  if (isHouseBotId(playerId)) return counts;
  const before = moveCountOf(counts, playerId);
  const after: MoveCount = standIn
    ? { ...before, byStandIn: before.byStandIn + 1 }
    : {
        playerId,
        own: before.own + 1,
        byStandIn: before.byStandIn,
        cards: before.cards + Number(isCard),
        quickCards:
          before.quickCards + Number(isCard && actedAt - (before.lastActedAt ?? -Infinity) < QUICK_MS),
        lastActedAt: actedAt,
      };
  const index = counts.indexOf(before);
  return index === -1 ? [...counts, after] : counts.with(index, after);
}
