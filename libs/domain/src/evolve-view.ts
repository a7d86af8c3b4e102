import { applyMove, gatherWaste, withoutVotes } from './apply-move.js';
import type { EventOf, LiveEvent, PlayerRef } from './events.js';
import { itemAt } from './item-at.js';
import { type OriginRules, ORIGINS } from './origin.js';
import { occupantOf, playersOf } from './places.js';
import { upgradeEvent } from './upgrade.js';
import type { LayoutView, Occupant, PlayerView, Seating, SeatView, View } from './view.js';
import { evolveWaits, initialWaits } from './waits.js';

const NO_CARDS: LayoutView = {
  nertz: { count: 0, top: null },
  work: [],
  stock: { count: 0 },
  waste: { count: 0, top: null },
};

function seated(occupant: Occupant, before?: PlayerView): PlayerView {
  return Object.assign(occupantOf(occupant), {
    present: before?.present ?? false,
    ready: before?.ready ?? occupant.kind === 'bot',
    vote: before?.vote ?? false,
    standIn: before?.standIn ?? false,
    resigned: before?.resigned ?? false,
    offersEnd: before?.offersEnd ?? false,
  });
}

/** Players keep their presence and readiness wherever they move; cards and scores stay with the seat. */
function reseat(seats: readonly Seating[], before?: View): SeatView[] {
  const known = new Map(before === undefined ? [] : playersOf(before).map((player) => [player.id, player]));
  return seats.map(({ players, nertzPileSize }, seat) => {
    const { nertz, work, stock, waste, played, total } = before?.seats[seat] ?? {
      ...NO_CARDS,
      played: 0,
      total: 0,
    };
    const views = players.map((occupant) => seated(occupant, known.get(occupant.id)));
    return { players: views, nertzPileSize, nertz, work, stock, waste, played, total };
  });
}

export function initialView(event: EventOf<'MatchCreated', LiveEvent>): View {
  const { matchId, hostId, seq, title, tags, visibility, preset, rules, origin } = upgradeEvent(event);
  // A client may be older than the server, and not know the kind.
  const { dealAfterMs, limitPerHandMs }: OriginRules = ORIGINS[origin.kind] ?? ORIGINS.host;
  const after = (ms: number): number | null => (Number.isFinite(ms) ? event.actedAt + ms : null);
  return {
    matchId,
    seq,
    status: 'lobby',
    pausedBy: null,
    hand: 0,
    startsAt: null,
    hostId,
    origin,
    dealsAt: after(dealAfterMs),
    endsAt: after(limitPerHandMs * rules.maxHands),
    title,
    tags,
    visibility,
    preset,
    rules,
    foundations: [],
    seats: reseat(event.seats),
    result: null,
    endReason: null,
    winners: [],
    waits: initialWaits(event),
  };
}

function changePlayer(view: View, { seat, playerId }: PlayerRef, change: Partial<PlayerView>): Partial<View> {
  const before = itemAt(view.seats, seat);
  const players = before.players.map((player) =>
    player.id === playerId ? settleReady({ ...player, ...change }) : player,
  );
  return { seats: view.seats.with(seat, { ...before, players }) };
}

const settleReady = (player: PlayerView): PlayerView =>
  player.kind === 'bot' ? { ...player, ready: true } : player;

const unready = (seat: SeatView): SeatView => ({
  ...seat,
  players: seat.players.map((player) => settleReady({ ...player, ready: false, vote: false })),
});

function changeOf(view: View, event: LiveEvent): Partial<View> {
  switch (event.type) {
    case 'MatchEdited':
      return { title: event.title, tags: event.tags, visibility: event.visibility };
    case 'RulesChanged':
      return { preset: event.preset, rules: event.rules, seats: view.seats.map(unready) };
    case 'SeatsChanged':
    case 'MatchStarted':
      return { seats: reseat(event.seats, view) };
    case 'SeatTaken': {
      const seat = itemAt(view.seats, event.seat);
      const players = seat.players.with(event.place, seated(event.player));
      return { seats: view.seats.with(event.seat, { ...seat, players }) };
    }
    case 'PlayerArrived':
      return changePlayer(view, event, { present: true, reserved: false });
    case 'PlayerLeft':
      return changePlayer(view, event, { present: false, ready: false, vote: false });
    case 'PlayerRenamed':
      return changePlayer(view, event, { name: event.name });
    case 'PlayerReady':
      return changePlayer(view, event, { ready: true });
    case 'PlayerUnready':
      return changePlayer(view, event, { ready: false });
    case 'EndOffered':
      return changePlayer(view, event, { offersEnd: event.end });
    case 'PlayerResigned':
      return changePlayer(view, event, {
        resigned: true,
        present: false,
        ready: false,
        vote: false,
        offersEnd: false,
      });
    case 'StandInStarted':
      return changePlayer(view, event, { standIn: true });
    case 'StandInEnded':
      return changePlayer(view, event, { standIn: false, vote: false });
    case 'VoteCast':
      return changePlayer(view, event, { vote: event.reset });
    case 'HandDealt': {
      const seats = view.seats.map((seat, index) => ({
        ...unready(seat),
        ...event.layouts[index],
        played: 0,
      }));
      return {
        status: 'playing',
        hand: event.hand,
        startsAt: event.startsAt,
        foundations: [],
        seats,
        result: null,
      };
    }
    case 'StocksReset':
      return {
        seats: view.seats.map((seat) => ({ ...gatherWaste(seat), players: withoutVotes(seat.players) })),
      };
    case 'HandEnded': {
      const { hand, reason, caller, scores, stoppedBy } = event;
      const seats = view.seats.map((seat, index) => ({
        ...seat,
        players: unready(seat).players.map((player) => ({ ...player, offersEnd: false })),
        total: itemAt(scores, index).total,
      }));
      return {
        status: 'between',
        seats,
        result: { hand, reason, caller, scores, ...(stoppedBy && { stoppedBy }) },
      };
    }
    case 'MatchPaused':
      return { status: 'paused', pausedBy: event.by };
    case 'MatchResumed':
      return event.startsAt === null
        ? { status: 'between', pausedBy: null }
        : { status: 'playing', pausedBy: null, startsAt: event.startsAt };
    case 'MatchEnded': {
      const status = event.reason === 'abandoned' ? 'abandoned' : 'finished';
      return { status, pausedBy: null, endReason: event.reason, winners: event.winners };
    }
    default:
      return {};
  }
}

/** The view after one more live event. An event of an unknown type only advances `seq`. */
export function evolveView(view: View, event: LiveEvent): View {
  switch (event.type) {
    case 'MatchCreated':
      return initialView(event);
    case 'StockTurned':
    case 'StockRecycled':
    case 'CardPlayed':
    case 'CardMoved':
      return applyMove(view, event.seat, event, event.seq);
    default: {
      const after = { ...view, ...changeOf(view, event), seq: event.seq };
      return Object.assign(after, { waits: evolveWaits(view.waits, event, after) });
    }
  }
}

/** The view after a match's live events, from `seq` 1. */
export function foldView(events: readonly LiveEvent[]): View {
  const [first] = events;
  if (first?.type !== 'MatchCreated') throw new Error('A match begins with MatchCreated');
  return events.map(upgradeEvent).reduce(evolveView, initialView(first));
}
