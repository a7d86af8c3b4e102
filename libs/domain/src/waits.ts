import type { EventOf, LiveEvent } from './events.js';
import { isFull, placeOf, stillPlaying } from './places.js';
import { GRACE_MS } from './rules.js';
import { isBetweenHands, type View, type Waits } from './view.js';

export const initialWaits = ({
  hostId,
  seats,
  actedAt,
}: Pick<EventOf<'MatchCreated', LiveEvent>, 'hostId' | 'seats' | 'actedAt'>): Waits => ({
  hostHeldPlace: seats.some(({ players }) => players.some(({ id }) => id === hostId)),
  hostResigned: false,
  hostAwaySince: actedAt,
  hostMayPause: true,
  heldUpSince: null,
  heldUpMs: 0,
  handEndedAt: null,
});

/** `after` is the view with the event in it, but for its waits. */
export function evolveWaits(before: Waits, event: LiveEvent, after: View): Waits {
  const { actedAt } = event;
  const host = placeOf(after, after.hostId)?.player;
  const dealt = event.type === 'HandDealt';
  // A user's bot cannot play on without the people at its table.
  const isLeftWaiting = after.pausedBy === 'empty' && stillPlaying(after).some(({ present }) => present);
  const isHeldUp = after.pausedBy === 'host' || isLeftWaiting || (isBetweenHands(after) && !isFull(after));
  // Pausing again and again must not start the count afresh, nor keep the table in its countdown for free.
  const freedAt = event.type === 'MatchResumed' ? (event.startsAt ?? actedAt) : actedAt;
  const endedMs = isHeldUp || before.heldUpSince === null ? 0 : freedAt - before.heldUpSince;
  const awaySince = host !== undefined && !before.hostHeldPlace ? null : before.hostAwaySince;
  return {
    hostHeldPlace: before.hostHeldPlace || host !== undefined,
    hostResigned: host?.resigned ?? before.hostResigned,
    hostAwaySince: host?.present ? null : (awaySince ?? actedAt),
    hostMayPause:
      dealt || (before.hostMayPause && !(event.type === 'MatchResumed' && event.by !== undefined)),
    heldUpSince: isHeldUp ? (before.heldUpSince ?? actedAt) : null,
    heldUpMs: dealt ? 0 : before.heldUpMs + endedMs,
    handEndedAt: isBetweenHands(after) ? (before.handEndedAt ?? actedAt) : null,
  };
}

/** When this hand will have been held up for two minutes in all; Infinity unless it is held up now. */
export const stalledFrom = ({ waits }: View): number =>
  (waits.heldUpSince ?? Infinity) + GRACE_MS - waits.heldUpMs;

/** From when a player other than the host may end the host's pause, as things stand; Infinity for never. */
export function mayResumeFrom(view: View, playerId: string): number {
  const players = stillPlaying(view);
  if (view.pausedBy !== 'host' || !view.waits.hostHeldPlace || !players.some(({ id }) => id === playerId))
    return Infinity;
  if (view.waits.hostResigned) return 0;
  return players.every(({ id, present }) => present || id === view.hostId) ? stalledFrom(view) : Infinity;
}

/** From when a player other than the host may deal without waiting, as things stand; Infinity for never. */
export function mayStartFrom(view: View, playerId: string): number {
  const { hostHeldPlace, hostResigned, hostAwaySince, handEndedAt } = view.waits;
  const player = stillPlaying(view).find(({ id }) => id === playerId);
  if (player === undefined) return Infinity;
  if (hostResigned) return 0;
  const hostAway = hostHeldPlace ? hostAwaySince : null;
  // Otherwise anyone could hold the match up for ever by staying at the score sheet.
  const waiting = player.ready ? handEndedAt : null;
  return Math.min(hostAway ?? Infinity, waiting ?? Infinity) + GRACE_MS;
}
