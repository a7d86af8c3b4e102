import { HOST_ORIGIN, NO_HOST, type PlayerView, upgradeView, type View } from '@nertz/domain';
import type { DrillPosition, PricedDrill } from '@nertz/protocol';

export function positionOf({ seq, hand, preset, rules, foundations, seats }: View): DrillPosition {
  const layouts = seats.map(({ nertzPileSize, nertz, work, stock, waste, played, total }) => ({
    nertzPileSize,
    nertz,
    work,
    stock,
    waste,
    played,
    total,
  }));
  return { seq, hand, preset, rules, foundations, seats: layouts };
}

function playerAt(seat: number, own: number, seats: number): PlayerView {
  const rival = seats === 2 ? 'Rival' : `Rival ${seat < own ? seat + 1 : seat}`;
  return {
    id: `seat-${seat}`,
    name: seat === own ? 'You' : rival,
    kind: 'human',
    bot: null,
    paceMs: null,
    reserved: false,
    present: true,
    ready: false,
    vote: false,
    standIn: false,
    resigned: false,
    offersEnd: false,
  };
}

/** A drill's position as a hand in play, with one nameless player at each seat. */
export function drillView({ position, seat }: Pick<PricedDrill, 'position' | 'seat'>, matchId: string): View {
  const { seats } = position;
  return upgradeView({
    ...position,
    matchId,
    seats: seats.map((layout, index) => ({ players: [playerAt(index, seat, seats.length)], ...layout })),
    status: 'playing',
    pausedBy: null,
    startsAt: null,
    hostId: NO_HOST,
    origin: HOST_ORIGIN,
    dealsAt: null,
    endsAt: null,
    title: null,
    tags: [],
    visibility: 'unlisted',
    result: null,
    endReason: null,
    winners: [],
    waits: {
      hostHeldPlace: false,
      hostResigned: false,
      hostAwaySince: null,
      hostMayPause: false,
      heldUpSince: null,
      heldUpMs: 0,
      handEndedAt: null,
    },
  });
}
