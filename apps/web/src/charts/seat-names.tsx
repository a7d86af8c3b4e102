import { Fragment, type ReactNode } from 'react';
import { type NamedSeat, SeatName } from '../table/names.js';

export function SeatNames({ seats }: { readonly seats: readonly NamedSeat[] }): ReactNode {
  return seats.map((seat, index) => (
    <Fragment key={index}>
      {index > 0 && ', '}
      <SeatName seat={seat} />
    </Fragment>
  ));
}
