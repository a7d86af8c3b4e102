import './names.css';
import type { Occupant } from '@nertz/domain';
import { Fragment, type ReactNode } from 'react';
import { Icon } from '../shell/icon.js';

type Named = Pick<Occupant, 'name' | 'kind' | 'bot'>;

export interface NamedSeat {
  readonly players: readonly Named[];
}

/** A drawing, since a name can hold any character. It is filled for the house's bots and hollow for users' own. */
export function BotMark({ player: { kind, bot } }: { readonly player: Omit<Named, 'name'> }): ReactNode {
  if (kind !== 'bot') return null;
  const label = bot === null ? 'A player’s own bot' : 'House bot';
  return (
    <span
      className={bot === null ? 'bot-mark' : 'bot-mark house'}
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role
      role="img"
      aria-label={label}
      title={label}
    >
      <Icon name="bot" />
    </span>
  );
}

/** The mark comes first, so that a name that is cut short still has it. */
export function PlayerName({ player }: { readonly player: Named }): ReactNode {
  return (
    <>
      <BotMark player={player} />
      <bdi>{player.name ?? 'Open place'}</bdi>
    </>
  );
}

/** Who sits at a seat. Inside a sentence, `seatName` gives the same as plain text. */
export function SeatName({ seat }: { readonly seat: NamedSeat }): ReactNode {
  return seat.players.map((player, place) => (
    <Fragment key={place}>
      {place > 0 && ' & '}
      <PlayerName player={player} />
    </Fragment>
  ));
}
