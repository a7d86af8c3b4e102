import {
  type CardCommand,
  evolve,
  isRefusal,
  judgeMove,
  legalMoves,
  type MatchEvent,
  type State,
} from '../../libs/domain/src/index.js';

// A search that knows no shortcut: it makes real moves, one at a time, through the rules that judge a player's.

function after(state: State, body: object): State {
  return evolve(state, { seq: state.view.seq + 1, at: 0, actedAt: 0, ...body } as MatchEvent);
}

export interface Route {
  readonly shifts: number;
  readonly recycles: number;
}

/** A shortest way for one seat to make progress; null if there is none. */
export function routeToProgress(start: State, seat: number): Route | null {
  const seen = new Set<string>();
  const open = [{ state: start, shifts: 0, recycles: 0 }];
  for (const { state, shifts, recycles } of open) {
    for (const command of legalMoves(state.view, seat)) {
      if (command.type === 'call') continue;
      const move = judgeMove(state.view, seat, command as CardCommand);
      if (isRefusal(move)) throw new Error(`A legal move was refused: ${move.message}`);
      if (move.type === 'CardPlayed' || (move.type === 'CardMoved' && move.from !== 'work')) {
        return { shifts, recycles };
      }
      const top = move.type === 'StockTurned' ? { top: state.piles[seat].stock.at(-move.count) } : {};
      const next = after(state, { ...move, ...top, seat, playerId: '' });
      const { work, stock } = next.view.seats[seat];
      const key = `${stock.count} ${work.map(String).toSorted().join('|')}`;
      if (seen.has(key)) continue;
      seen.add(key);
      open.push({
        state: next,
        shifts: shifts + Number(move.type === 'CardMoved'),
        recycles: recycles + Number(move.type === 'StockRecycled'),
      });
    }
  }
  return null;
}

export const isStuckByBruteForce = (state: State): boolean =>
  state.view.seats.every((_, seat) => routeToProgress(state, seat) === null);

/** How many resets it takes before some seat can make progress; null if a whole round of them does not help. */
export function resetsToProgress(start: State): number | null {
  const round = Math.max(...start.piles.map(({ stock, waste }) => stock.length + waste.length));
  let state = start;
  for (let resets = 0; resets <= round; resets++) {
    if (!isStuckByBruteForce(state)) return resets;
    state = after(state, { type: 'StocksReset', reason: 'stuck' });
  }
  return null;
}
