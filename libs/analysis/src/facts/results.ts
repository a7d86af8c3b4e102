import type { PlayerResult } from '@nertz/protocol';
import { type Finish, gaveUp, type Participant, scoreOf } from './finish.js';
import { opponentKey, rivalsOf } from './rivals.js';

function resultOf(player: Participant, finish: Finish): PlayerResult {
  const rivals = [...player.rivals];
  const score = scoreOf(player, finish);
  const forfeited = gaveUp(player, finish);
  const { opponents, humanRivals } = rivalsOf(rivals.map(({ occupant }) => occupant));
  // Of several house bots of one level, the best is the one to beat.
  const bestOf = (key: string): number =>
    Math.max(
      ...rivals.filter(({ occupant }) => opponentKey(occupant) === key).map((one) => scoreOf(one, finish)),
    );
  const seatsAbove = new Set(rivals.filter((one) => scoreOf(one, finish) > score).map(({ seat }) => seat));
  return {
    playerId: player.id,
    opponents,
    humanRivals,
    endedAt: finish.ended.at,
    rank: forfeited ? finish.view.seats.length : seatsAbove.size + 1,
    won: !forfeited && finish.ended.winners.includes(player.seat),
    aheadOf: opponents.filter((key) => bestOf(key) < score),
    behind: opponents.filter((key) => bestOf(key) > score),
  };
}

/** The result of each player with an account. A match that never dealt a hand has none. */
export const resultsOf = (finish: Finish): PlayerResult[] =>
  finish.participants.filter(({ occupant }) => occupant.bot === null).map((one) => resultOf(one, finish));
