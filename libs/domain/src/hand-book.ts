import { isProgress } from './apply-move.js';
import { declare, type Face, faceOf } from './cards.js';
import type { EventOf, MatchEvent } from './events.js';
import { itemAt } from './item-at.js';
import { RACE_WINDOW_MS } from './rules.js';
import type { View } from './view.js';

export interface RecentPlay {
  readonly seq: number;
  readonly seat: number;
  readonly face: Face | null;
  readonly actedAt: number;
  /** The seats whose lost race against this play is on record. */
  readonly losers: readonly number[];
}

/** What the rules remember about the current hand beside its cards. */
export interface HandBook {
  readonly dealtSeq: number;
  /** The idle timer counts from here, and between hands the wait for the next deal. */
  readonly quietSince: number;
  readonly resetsSinceProgress: number;
  readonly recentPlays: readonly RecentPlay[];
  readonly firstEmptied: number | null;
  readonly call: { readonly seat: number; readonly actedAt: number } | null;
}

export const newHandBook = (dealtSeq: number, quietSince: number): HandBook => ({
  dealtSeq,
  quietSince,
  resetsSinceProgress: 0,
  recentPlays: [],
  firstEmptied: null,
  call: null,
});

function noteProgress(book: HandBook, event: EventOf<'CardPlayed' | 'CardMoved'>, after: View): HandBook {
  const { seq, seat, actedAt } = event;
  const recentPlays = book.recentPlays.filter((play) => actedAt - play.actedAt <= RACE_WINDOW_MS);
  if (event.type === 'CardPlayed') {
    recentPlays.push({ seq, seat, face: faceOf(declare(event.card, event.as)), actedAt, losers: [] });
  }
  const firstEmptied = book.firstEmptied ?? (itemAt(after.seats, seat).nertz.count === 0 ? seat : null);
  const { dealtSeq, call } = book;
  return { dealtSeq, quietSince: actedAt, resetsSinceProgress: 0, recentPlays, firstEmptied, call };
}

export function evolveHandBook(book: HandBook, event: MatchEvent, after: View): HandBook {
  switch (event.type) {
    case 'HandDealt':
      return newHandBook(event.seq, event.startsAt);
    case 'CardPlayed':
    case 'CardMoved':
      return isProgress(event) ? noteProgress(book, event, after) : book;
    case 'RaceLost': {
      const recentPlays = book.recentPlays.map((play) =>
        play.seq === event.winnerSeq ? { ...play, losers: [...play.losers, event.seat] } : play,
      );
      return { ...book, recentPlays };
    }
    case 'StocksReset':
      return {
        ...book,
        quietSince: Math.max(book.quietSince, event.actedAt),
        resetsSinceProgress: book.resetsSinceProgress + 1,
      };
    case 'NertzCalled':
      return { ...book, call: { seat: event.seat, actedAt: event.actedAt } };
    case 'HandEnded':
      return { ...book, quietSince: event.actedAt };
    case 'MatchResumed':
      return { ...book, quietSince: event.startsAt ?? event.actedAt };
    case 'MatchReloaded':
      return { ...book, quietSince: Math.max(book.quietSince, event.actedAt) };
    default:
      return book;
  }
}
