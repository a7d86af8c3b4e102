import type { Command } from '@nertz/domain';
import { useCallback, useState } from 'react';
import type { Lateness } from './input/use-player-actions.js';

/** The commands that could have changed the score. */
const NOUNS: Partial<Record<Command['type'], string>> = { call: 'call', play: 'card', move: 'card' };

/** By how much the player's first command after a rival's call missed this hand, in words. */
export function useNearMiss(hand: number): [words: string | null, onLate: (late: Lateness) => void] {
  const [first, setFirst] = useState<Lateness | null>(null);
  const onLate = useCallback((late: Lateness) => {
    if (late.type in NOUNS) setFirst((kept) => (kept?.hand === late.hand ? kept : late));
  }, []);
  return [
    first?.hand === hand ? `Your ${NOUNS[first.type]} was ${first.marginMs} ms too late` : null,
    onLate,
  ];
}
