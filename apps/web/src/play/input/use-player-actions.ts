import type { LiveTable } from '@nertz/client';
import { type Card, type Command, isJoker, RACE_WINDOW_MS, type View } from '@nertz/domain';
import { useEffect, useMemo, useRef, useState } from 'react';
import { spriteId } from '../../table/sprites.js';
import { bestPlacings, canTurn, isUnder, type Placing } from '../../table/targets.js';
import type { RefusedMove } from '../refused-moves.js';
import { playSound } from '../sounds.js';

/** What a player can do, by whatever input. */
export interface PlayerActions {
  readonly seat: number;
  /** The table as it is this instant, which may be ahead of the last render. */
  readonly view: () => View;
  readonly send: (command: Command) => void;
  readonly turn: () => void;
  readonly tap: (card: Card) => void;
  /** Makes the one command given, asks which of several, or shakes the card for none. A joker goes under only if asked. */
  readonly place: (card: Card, commands: readonly Placing[]) => void;
  /** A card was meant for a foundation, and none takes it. */
  readonly miss: (card: Card) => void;
}

function shake(seat: number, card: Card): void {
  playSound('refuse');
  const still = matchMedia('(prefers-reduced-motion: reduce)').matches;
  document
    .querySelector(`[data-sprite="${spriteId(seat, card)}"] .card`)
    ?.animate(still ? { opacity: [0.6, 1] } : { translate: ['0', '-7px', '7px', '-4px', '0'] }, 220);
}

export interface PlayerActionsState {
  readonly actions: PlayerActions;
  /** A joker's choices, while the player is being asked. */
  readonly choices: readonly Placing[];
  readonly dismissChoices: () => void;
}

/** What a player's hands need of a table. The guided hand has one that no server keeps. */
export type PlayableTable = Pick<LiveTable, 'snapshot' | 'send' | 'on' | 'now'>;

export function usePlayerActions(
  table: PlayableTable,
  seat: number,
  onRefused: (move: RefusedMove) => void,
): PlayerActionsState {
  const [choices, setChoices] = useState<readonly Placing[]>([]);
  const rivalPlays = useRef(new Map<Card, number>());
  useEffect(
    () =>
      table.on('events', (events) => {
        for (const event of events) {
          if (event.type === 'CardPlayed' && event.seat !== seat) {
            rivalPlays.current.set(event.as ?? event.card, event.actedAt);
          }
        }
      }),
    [table, seat],
  );
  const actions = useMemo((): PlayerActions => {
    const view = (): View => table.snapshot().predicted;
    const send = (command: Command): void => {
      setChoices([]);
      if (command.type === 'turn' || command.type === 'move' || command.type === 'play')
        playSound(command.type);
      const [{ hand }, sentAt] = [view(), performance.now()];
      void table.send(command).then((ack) => {
        if (ack.ok) return;
        const { status } = view();
        onRefused({ hand, command, refusal: ack, status, waitedMs: performance.now() - sentAt });
      });
    };
    const miss = (card: Card): void => {
      shake(seat, card);
      // The server is told of a spot that was only just taken, so that it records the race and its margin.
      const takenAt = rivalPlays.current.get(card) ?? -Infinity;
      if (table.now() - takenAt <= RACE_WINDOW_MS) void table.send({ type: 'play', card });
    };
    const place = (card: Card, commands: readonly Placing[]): void => {
      const [only] = commands;
      if (only === undefined) shake(seat, card);
      else if (commands.length > 1 || (isJoker(card) && isUnder(only))) setChoices(commands);
      else send(only);
    };
    const tap = (card: Card): void => {
      const commands = bestPlacings(view(), seat, card);
      if (commands.length === 0) miss(card);
      else place(card, commands);
    };
    const turn = (): void => {
      if (canTurn(view(), seat)) send({ type: 'turn' });
    };
    return { seat, view, send, turn, tap, place, miss };
  }, [table, seat, onRefused]);
  return { actions, choices, dismissChoices: () => setChoices([]) };
}
