import {
  type EventOf,
  evolveView,
  initialView,
  itemAt,
  type MatchEvent,
  type Occupant,
  placeOf,
  toLive,
  type View,
} from '@nertz/domain';

/** Someone who was dealt into a match, house bots included. */
export interface Participant {
  readonly id: string;
  readonly occupant: Occupant;
  seat: number;
  readonly firstHand: number;
  actions: number;
  standInActions: number;
  /** The seats' totals when the place went to someone else; null if it is still theirs. */
  replacedAt: readonly number[] | null;
  /** Everyone who was dealt in at another seat in one of their hands. */
  readonly rivals: Set<Participant>;
}

/** How a match ended. */
export interface Finish {
  readonly ended: EventOf<'MatchEnded'>;
  /** The view just before the end. */
  readonly view: View;
  readonly participants: readonly Participant[];
}

function dealIn(known: Map<string, Participant>, view: View): void {
  const dealt = view.seats.flatMap(({ players }, seat) =>
    players.flatMap((occupant) => {
      const { id } = occupant;
      if (id === null) return [];
      const fresh = { id, occupant, firstHand: view.hand, actions: 0, standInActions: 0 };
      const participant = known.get(id) ?? { ...fresh, seat, replacedAt: null, rivals: new Set() };
      known.set(id, participant);
      return [Object.assign(participant, { seat, replacedAt: null })];
    }),
  );
  for (const one of dealt) for (const other of dealt) if (other.seat !== one.seat) one.rivals.add(other);
}

/** `events` are the whole log of a match that is over. */
export function finishOf(events: readonly MatchEvent[]): Finish {
  const [first, ended] = [events[0], events.at(-1)];
  if (first?.type !== 'MatchCreated' || ended?.type !== 'MatchEnded')
    throw new Error('The match is not over');
  const known = new Map<string, Participant>();
  let view = initialView(first);
  for (const event of events.slice(1, -1)) {
    switch (event.type) {
      case 'CardPlayed':
      case 'CardMoved':
      case 'StockTurned':
      case 'StockRecycled': {
        const mover = known.get(event.playerId);
        if (mover !== undefined) mover[event.standIn ? 'standInActions' : 'actions']++;
        continue;
      }
      default:
        view = evolveView(view, toLive(event));
    }
    if (event.type === 'HandDealt') dealIn(known, view);
    if (event.type !== 'SeatsChanged') continue;
    for (const participant of known.values()) {
      if (placeOf(view, participant.id) === null)
        participant.replacedAt ??= view.seats.map(({ total }) => total);
    }
  }
  return { ended, view, participants: [...known.values()] };
}

/** Whether a player resigned, abandoned the match, lost their place by leaving, or left most moves to a stand-in. */
export function gaveUp(participant: Participant, { ended, view }: Finish): boolean {
  const { id, occupant, replacedAt, actions, standInActions } = participant;
  if (occupant.bot !== null) return false;
  const player = placeOf(view, id)?.player;
  if (player === undefined || replacedAt !== null || player.resigned || standInActions > actions) return true;
  // Nobody can be blamed for leaving a table that the host had paused.
  return ended.reason === 'abandoned' && view.pausedBy !== 'host' && !player.present;
}

/** What a participant is ranked by: higher is better. */
export const scoreOf = (participant: Participant, finish: Finish): number =>
  gaveUp(participant, finish) ? -Infinity : itemAt(finish.ended.totals, participant.seat);
