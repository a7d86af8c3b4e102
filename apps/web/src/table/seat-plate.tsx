import type { Timing } from '@nertz/client';
import type { SeatView } from '@nertz/domain';
import type { ReactNode } from 'react';
import { SeatName } from './names.js';
import { playerState, points } from './seat-words.js';

/** A person's round trip to the server; null for a house bot and until it is measured. */
export const pingOf = (timing: Timing | undefined, id: string | null): number | null =>
  timing?.players.find(({ playerId }) => playerId === id)?.rttMs ?? null;

interface PlateProps {
  readonly index: number;
  readonly seat: SeatView;
  readonly timing: Timing | undefined;
}

/** Who sits at a seat, and how near they are to calling. */
export function SeatPlate({ index, seat, timing }: PlateProps): ReactNode {
  const state = seat.players.map(playerState).find((word) => word !== null);
  const pings = seat.players.flatMap(({ id, bot }) => (bot === null ? (pingOf(timing, id) ?? []) : []));
  const { count } = seat.nertz;
  return (
    <span className={`plate seat-${index}`}>
      <span className={count <= 3 ? 'plate-count low' : 'plate-count'}>
        <span className="unseen">Nertz pile: </span>
        <b>{count}</b>
      </span>
      <span className="plate-name clipped">
        <SeatName seat={seat} />
      </span>
      {state !== undefined && <span className="plate-state">{state}</span>}
      {pings.length > 0 && (
        <span className="plate-ping" title="Ping">
          {pings.join(' / ')} ms
        </span>
      )}
      <span className="plate-total">
        {points(seat.total)} {Math.abs(seat.total) === 1 ? 'pt' : 'pts'}
      </span>
    </span>
  );
}
