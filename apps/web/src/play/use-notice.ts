import type { LiveTable } from '@nertz/client';
import { type LiveEvent, placeOf, type ResetReason } from '@nertz/domain';
import { useEffect, useState } from 'react';
import { useIdentity } from '../shell/identity.js';
import { usePreferences } from '../shell/preferences.js';
import { isolated } from '../table/seat-words.js';
import { REACTION_WORDS } from './reactions.js';
import { playSound } from './sounds.js';

const SHOWN_MS = 3200;
/** Older events are history that a reconnect brought, not news. */
const FRESH_MS = 5000;

const RESETS: Record<ResetReason, string> = {
  stuck: 'Nobody can move',
  agreed: 'Everyone is stuck',
  idle: 'No progress for a while',
};

export interface Notice {
  /** Tells one notice from the next. */
  readonly key: string;
  readonly text: string;
  readonly isReaction?: true;
}

const nameAt = ({ view }: LiveTable, id: string): string =>
  isolated(placeOf(view, id)?.player.name ?? 'A rival');

/** The latest thing that the table should be told, for a few seconds; it also makes the table's sounds. */
export function useNotice(table: LiveTable): Notice | null {
  const [notice, setNotice] = useState<Notice | null>(null);
  useEffect(() => {
    const playedBy = new Map<number, string>();
    const nameOf = (id = ''): string => nameAt(table, id);

    function hear(event: LiveEvent): string | null {
      switch (event.type) {
        case 'HandDealt':
          playedBy.clear();
          return null;
        case 'CardPlayed':
          playedBy.set(event.seq, event.playerId);
          if (event.playerId !== table.playerId) playSound('rival');
          return null;
        case 'RaceLost': {
          const winner = playedBy.get(event.winnerSeq);
          if (winner === table.playerId) return `You beat ${nameOf(event.playerId)} by ${event.marginMs} ms`;
          if (event.playerId !== table.playerId) return null;
          playSound('lost');
          return `${nameOf(winner)} was ${event.marginMs} ms sooner`;
        }
        case 'StocksReset':
          playSound('reset');
          return `${RESETS[event.reason]}: stocks reset`;
        case 'StandInStarted':
          // The player's own banner says it, and goes when they are back.
          return event.playerId === table.playerId ? null : `A bot stands in for ${nameOf(event.playerId)}`;
        case 'StandInEnded':
          return event.playerId === table.playerId
            ? 'Your cards are yours again'
            : `${nameOf(event.playerId)} is back`;
        case 'PlayerResigned':
          return `${nameOf(event.playerId)} resigned`;
        case 'EndOffered':
          if (event.playerId === table.playerId) return null;
          return `${nameOf(event.playerId)} ${event.end ? 'offers to end' : 'plays on'}`;
        case 'HandEnded':
          playSound(event.reason === 'called' ? 'nertz' : 'reset');
          return null;
        default:
          return null;
      }
    }

    return table.on('events', (events) => {
      for (const event of events.filter(({ at }) => table.now() - at < FRESH_MS)) {
        const text = hear(event);
        if (text !== null) setNotice({ key: `event ${event.seq}`, text });
      }
    });
  }, [table]);
  const ownId = useIdentity()?.id;
  const { reactions } = usePreferences();
  useEffect(
    () =>
      table.on('reaction', ({ playerId, reaction }) => {
        if (!reactions && playerId !== ownId) return;
        const text = `${playerId === ownId ? 'You' : nameAt(table, playerId)}: ${REACTION_WORDS[reaction]}`;
        setNotice({ key: `reaction ${performance.now()}`, text, isReaction: true });
      }),
    [table, reactions, ownId],
  );

  useEffect(() => {
    if (notice === null) return undefined;
    const timer = setTimeout(() => setNotice(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return notice;
}
