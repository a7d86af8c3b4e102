import type { Account, PlacePlan, SeatPlan } from '../inputs.js';
import { houseBotId } from '../match-record.js';
import { isVacant, occupantOf, OPEN_PLACE, placeOf, seatingOf } from '../places.js';
import { type Refusal, refuse } from '../refusal.js';
import { MAX_SEATS, MIN_SEATS } from '../rules.js';
import type { State } from '../state.js';
import { isBetweenHands, type Occupant, type Seating, type View } from '../view.js';
import type { Draft } from './draft.js';

const accountAt = ({ id, name, kind }: Account, reserved: boolean): Occupant => ({
  ...OPEN_PLACE,
  id,
  name,
  kind,
  reserved,
});

/** Turns the host's plans into seats. Whoever is already there as planned keeps their identity. */
export class SeatPlanner {
  constructor(
    private readonly hostId: string,
    private lastBot: number,
    private readonly current: readonly Seating[],
  ) {}

  seat({ places, nertzPileSize = null }: SeatPlan, seat: number): Seating {
    const players = places.map((plan, place) => this.occupant(plan, this.current[seat]?.players[place]));
    return { players, nertzPileSize };
  }

  occupant(plan: PlacePlan, before?: Occupant): Occupant {
    if (plan.kind === 'open') return OPEN_PLACE;
    if (plan.kind === 'player') {
      const { account } = plan;
      const seated = this.current.flatMap(({ players }) => players).find(({ id }) => id === account.id);
      return seated ?? accountAt(account, account.id !== this.hostId);
    }
    const { level, paceMs = null } = plan;
    if (before?.bot === level && before.paceMs === paceMs) return before;
    const number = ++this.lastBot;
    const name = `${level.charAt(0).toUpperCase()}${level.slice(1)} bot ${number}`;
    return { id: houseBotId(number), name, kind: 'bot', bot: level, paceMs, reserved: false };
  }
}

export function checkSeats(seats: readonly Seating[]): Refusal | undefined {
  if (seats.length < MIN_SEATS || seats.length > MAX_SEATS) {
    return refuse('invalid', `A table has ${MIN_SEATS} to ${MAX_SEATS} seats.`, { field: 'seats' });
  }
  const seen = new Set<string>();
  for (const [seat, { players }] of seats.entries()) {
    if (players.length < 1 || players.length > 2) {
      return refuse('invalid', 'A seat holds one player or two partners.', { field: `seats.${seat}` });
    }
    for (const { id } of players) {
      if (id === null) continue;
      if (seen.has(id))
        return refuse('invalid', 'A player holds at most one place.', { field: `seats.${seat}` });
      seen.add(id);
    }
  }
  return undefined;
}

/** Once a match is under way its seats stay, and only a bot's or a leaver's place changes hands. */
function checkLateChange({ view, attendance }: State, seats: readonly Seating[]): Refusal | undefined {
  if (!isBetweenHands(view))
    return refuse('wrong_status', 'Seats change only in the lobby or between hands.');
  if (seats.length !== view.seats.length) {
    return refuse('wrong_status', 'Seats are added and removed only in the lobby.');
  }
  for (const [seat, { players }] of view.seats.entries()) {
    const field = `seats.${seat}`;
    const after = seats[seat]?.players ?? [];
    if (after.length !== players.length) {
      return refuse('wrong_status', 'Partners are added and removed only in the lobby.', { field });
    }
    for (const [place, player] of players.entries()) {
      const id = after[place]?.id ?? null;
      if (id === player.id) continue;
      if (player.present && player.bot === null)
        return refuse('place_taken', 'That player is still here.', { field });
      if (id !== null && placeOf(view, id) !== null) {
        return refuse('wrong_status', 'Players change seats only in the lobby.', { field });
      }
      if (id !== null && attendance.resigned.includes(id)) {
        return refuse('invalid', 'That player has resigned from this match.', { field });
      }
    }
  }
  return undefined;
}

export const isRearranged = (view: View, seats: readonly Seating[]): boolean =>
  JSON.stringify(seats) !== JSON.stringify(seatingOf(view));

export function checkArrangement(state: State, seats: readonly Seating[]): Refusal | undefined {
  const { view } = state;
  if (!isRearranged(view, seats)) return undefined;
  return checkSeats(seats) ?? (view.status === 'lobby' ? undefined : checkLateChange(state, seats));
}

/** Gives a player the place kept for them, or the first open one. */
export function sit(draft: Draft, account: Account, wanted: number | undefined): Refusal | undefined {
  const { view } = draft;
  const held = placeOf(view, account.id);
  if (draft.state.attendance.resigned.includes(account.id)) {
    return refuse('not_seated', 'You have resigned from this match.');
  }
  if (draft.state.record.edition >= 2 && draft.state.attendance.barred.includes(account.id)) {
    return refuse('barred', 'The host removed you from this table.');
  }
  if (held !== null && !held.player.reserved) return undefined;
  if (held === null && wanted !== undefined && wanted >= view.seats.length) {
    return refuse('invalid', `Seats count from 0 to ${view.seats.length - 1}.`, { field: 'seat' });
  }
  for (const [seat, { players }] of view.seats.entries()) {
    const place = players.findIndex(({ id }) =>
      held === null ? id === null && (wanted ?? seat) === seat : id === account.id,
    );
    if (place === -1) continue;
    draft.emit({ type: 'SeatTaken', seat, playerId: account.id, place, player: accountAt(account, false) });
    return undefined;
  }
  return wanted === undefined
    ? refuse('table_full', 'Every place is taken.')
    : refuse('place_taken', `Seat ${wanted} has no open place.`, { field: 'seat' });
}

/** The table without the places that nobody has taken. */
export const takenSeats = (view: View): Seating[] =>
  view.seats
    .map(({ players, nertzPileSize }) => ({
      players: players.filter((player) => !isVacant(player)).map(occupantOf),
      nertzPileSize,
    }))
    .filter(({ players }) => players.length > 0);

/** The table with everyone in the place that was kept for them, whether they have come or not. */
export const everyoneSeated = (view: View): Seating[] =>
  seatingOf(view).map(({ players, nertzPileSize }) => ({
    players: players.map((occupant) => ({ ...occupant, reserved: false })),
    nertzPileSize,
  }));
