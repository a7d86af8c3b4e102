import { awaitsReady, type Command, isOver, placeOf, type View } from '@nertz/domain';
import type { LiveTable } from './live-table.js';
import { NertzError } from './nertz-error.js';
import { pause } from './pause.js';

export interface Position {
  readonly view: View;
  readonly seat: number;
  /** The legal calls, plays, moves and turns, in that order. */
  readonly moves: readonly Command[];
}

/** Picks the next command, or nothing to wait. */
export type Chooser = (
  position: Position,
) => Command | null | undefined | Promise<Command | null | undefined>;

export interface AutoplayOptions {
  /** The pause after each choice; 100 by default. Under 34 it can pass the limit of 30 commands a second. */
  readonly paceMs?: number;
}

function owesReady({ view, playerId }: LiveTable): boolean {
  // A table that paused because this player sat out a hand goes on only after their next command.
  return awaitsReady(view) && playerId !== null && placeOf(view, playerId)?.player.ready === false;
}

/**
 * Plays a table's place to the end of the match, one command at a time, and gives the final view.
 * It gets ready for each hand and sits out countdowns and pauses. It throws if the table closes first.
 */
export async function autoplay(
  table: LiveTable,
  choose: Chooser,
  { paceMs = 100 }: AutoplayOptions = {},
): Promise<View> {
  const open = new AbortController();
  const stopListening = table.on('close', () => open.abort());
  const rest = (ms: number): Promise<void> => pause(ms, open.signal).catch(() => {});
  const hasWork = (view: View): boolean =>
    isOver(view) ||
    (table.snapshot().closure === null &&
      (table.seat === null || view.status === 'playing' || owesReady(table)));
  try {
    for (;;) {
      await table.until(hasWork);
      const { view, seat } = table;
      if (isOver(view)) return view;
      if (seat === null) throw new NertzError('not_seated', 'You have no place at this table.');
      const countdownMs = (view.startsAt ?? 0) - table.now();
      if (view.status === 'playing' && countdownMs > 0) {
        await rest(countdownMs);
        continue;
      }
      const command: Command | null | undefined = owesReady(table)
        ? { type: 'ready' }
        : await choose({ view, seat, moves: table.legalMoves() });
      // A slow choice must not land in the next hand.
      const ack = command && table.view.hand === view.hand ? await table.send(command) : null;
      // Other refusals are part of the game; this one is a bug in `choose`.
      if (ack?.ok === false && ack.code === 'invalid') {
        throw new NertzError(ack.code, ack.message, { field: ack.field });
      }
      await rest(paceMs);
    }
  } finally {
    stopListening();
  }
}
