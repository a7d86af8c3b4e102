import type { Occupant, Seating } from '@nertz/domain';
import type { DealSource, PlaceRequest, SeatRequest } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { Failure } from '../shell/failure.js';
import { asPlayer, client } from '../shell/identity.js';
import { goToPlay } from '../shell/paths.js';
import { useAction } from '../shell/use-action.js';

/** A house bot plays as it did before, and a medium one takes anyone else's cards. */
const botFor = (player: Occupant | undefined): PlaceRequest => ({
  kind: 'bot',
  level: player?.bot ?? 'medium',
  paceMs: player?.paceMs ?? undefined,
});

const seatsFor = (seats: readonly Seating[], own: number): SeatRequest[] =>
  seats.map(({ players: [first, partner] }, seat) => ({
    ...(seat === own ? { kind: 'me' } : botFor(first)),
    partner: partner && botFor(partner),
  }));

interface PlayAgainProps {
  readonly deal: DealSource;
  readonly seats: readonly Seating[];
  /** Whose cards the player takes. */
  readonly seat: number;
}

export function PlayAgain({ deal, seats, seat }: PlayAgainProps): ReactNode {
  const action = useAction();
  const play = async (): Promise<void> =>
    goToPlay((await asPlayer(() => client.createMatch({ deal, seats: seatsFor(seats, seat) }))).id);
  return (
    <>
      <button
        type="button"
        className="button primary"
        title="One practice hand against bots, with this seat’s cards"
        disabled={action.busy}
        onClick={() => action.run(play)}
      >
        Play this deal again
      </button>
      <Failure of={action} />
    </>
  );
}
