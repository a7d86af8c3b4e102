import type { Command } from '@nertz/domain';
import { useCallback, useEffect, useState } from 'react';
import { type RefusedMove, takenBackWords } from './refused-moves.js';
import { playSound } from './sounds.js';

/** The commands that could have changed the score. */
const NOUNS: Partial<Record<Command['type'], string>> = { call: 'call', play: 'card', move: 'card' };
/** An answer that comes later than this is no longer understood as the end of a race. */
const PROMPT_MS = 2000;
const SHOWN_MS = { prompt: 4000, late: 12_000 };

export interface Refusals {
  /** By how much the player's first command after a rival's call missed this hand. */
  readonly nearMiss: string | null;
  /** The moves that have just been taken back, and why. */
  readonly takenBack: string | null;
  readonly onRefused: (move: RefusedMove) => void;
  readonly dismiss: () => void;
}

const isLate = ({ waitedMs }: RefusedMove): boolean => waitedMs > PROMPT_MS;

/** Tells the player of every move that was shown and did not count. A lost race has a notice of its own. */
export function useRefusals(hand: number): Refusals {
  const [missed, setMissed] = useState<RefusedMove | null>(null);
  const [moves, setMoves] = useState<readonly RefusedMove[]>([]);
  const onRefused = useCallback((move: RefusedMove) => {
    const { code } = move.refusal;
    if (isLate(move) || (code !== 'too_late' && code !== 'race_lost')) {
      playSound('refuse');
      setMoves((before) => [...before, move]);
    } else if (code === 'too_late' && move.command.type in NOUNS)
      setMissed((kept) => (kept?.hand === move.hand ? kept : move));
  }, []);

  useEffect(() => {
    if (moves.length === 0) return undefined;
    const timer = setTimeout(() => setMoves([]), SHOWN_MS[moves.some(isLate) ? 'late' : 'prompt']);
    return () => clearTimeout(timer);
  }, [moves]);

  const [first, ...rest] = moves;
  return {
    nearMiss:
      missed?.hand === hand
        ? `Your ${NOUNS[missed.command.type]} was ${missed.refusal.marginMs ?? 0} ms too late`
        : null,
    takenBack: first === undefined ? null : takenBackWords([first, ...rest]),
    onRefused,
    dismiss: () => setMoves([]),
  };
}
