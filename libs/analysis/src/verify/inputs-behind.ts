import {
  type Account,
  type CommandEvent,
  commandOf,
  controllerOf,
  type EventOf,
  type HostControl,
  type Input,
  isCommandEvent,
  type MatchChanges,
  type MatchEvent,
  type MatchPlan,
  type Occupant,
  type PlacePlan,
  type Seating,
  type SeatPlan,
  type View,
} from '@nertz/domain';

const accountOf = ({ id, name, kind }: Occupant): Account => ({
  id: id ?? '',
  name: name ?? '',
  kind: kind === 'bot' ? 'bot' : 'human',
});

function placePlan(occupant: Occupant): PlacePlan {
  if (occupant.kind === 'open') return { kind: 'open' };
  if (occupant.bot === null) return { kind: 'player', account: accountOf(occupant) };
  return { kind: 'bot', level: occupant.bot, paceMs: occupant.paceMs ?? undefined };
}

const seatPlan = ({ players, nertzPileSize }: Seating): SeatPlan => ({
  places: players.map(placePlan),
  nertzPileSize,
});

export const planBehind = (event: EventOf<'MatchCreated'>): MatchPlan => ({
  ...event,
  seats: event.seats.map(seatPlan),
});

function commandBehind(event: CommandEvent, next: MatchEvent | undefined, hand: number): Input {
  const { playerId, commandId, receivedAt, standIn = false } = event;
  // Under `autoCall`, a move that keeps no timing of its own passes its timing on to the call.
  const timed = 'allowanceMs' in event ? event : next?.type === 'NertzCalled' ? next : null;
  const { claimedAt = null, rttMs = null, allowanceMs = 0 } = timed ?? {};
  const sent = { playerId, standIn, commandId, hand, command: commandOf(event), receivedAt };
  return { type: 'command', ...sent, claimedAt, rttMs, allowanceMs };
}

function changeBehind(event: MatchEvent): MatchChanges | null {
  switch (event.type) {
    case 'SeatsChanged':
      return { seats: event.seats.map(seatPlan) };
    case 'RulesChanged':
      return { preset: event.preset, rules: event.rules };
    case 'MatchEdited':
      return { title: event.title, tags: event.tags, visibility: event.visibility };
    default:
      return null;
  }
}

/** One edit can make up to three events, and the log does not say where it ends. */
function editsBehind(events: readonly MatchEvent[]): HostControl[] {
  const edits: HostControl[] = [];
  let changes: MatchChanges = {};
  for (const change of events.map(changeBehind)) {
    if (change === null) break;
    changes = { ...changes, ...change };
    edits.push({ type: 'edit', changes });
  }
  return edits;
}

/** How many of the following events help to tell which input lay behind one. */
export const LOOK_AHEAD = 2;

/** The inputs that could have led to an event, the likeliest first. */
export function inputsBehind(event: MatchEvent, following: readonly MatchEvent[], view: View): Input[] {
  const events = [event, ...following];
  const host = (control: HostControl): Input => ({ type: 'host', by: controllerOf(view), control });
  if (isCommandEvent(event)) {
    const command = commandBehind(event, following[0], view.hand);
    return event.type === 'PlayerResigned'
      ? [command, { type: 'expel', playerId: event.playerId }]
      : [command];
  }
  switch (event.type) {
    case 'SeatsChanged': {
      const removals = view.seats.map((_, seat): HostControl => ({ type: 'setSeat', seat, plan: null }));
      return [...editsBehind(events), ...removals].map(host);
    }
    case 'RulesChanged':
      return editsBehind(events).map(host);
    case 'MatchEdited':
      return [...editsBehind(events).map(host), { type: 'amend', details: event }];
    case 'SeatTaken':
      return [{ type: 'sit', account: accountOf(event.player), seat: event.seat }];
    case 'PlaceDeclined':
      return [{ type: 'decline', playerId: event.playerId }];
    case 'PlayerArrived':
      return [{ type: 'arrive', playerId: event.playerId }];
    case 'PlayerLeft':
      if (event.reason === 'idle') return [];
      if (event.reason === 'reload') return [{ type: 'reload' }];
      return [{ type: 'depart', playerId: event.playerId, reason: event.reason }];
    case 'PlayerRenamed':
      return [{ type: 'rename', playerId: event.playerId, name: event.name }];
    case 'MatchReloaded':
      return [{ type: 'reload' }];
    case 'MatchStarted':
    case 'HandDealt':
      return [host({ type: 'start' }), { type: 'deadline' }];
    case 'MatchPaused':
      return [host({ type: 'pause' })];
    case 'MatchResumed':
      return [{ type: 'host', by: event.by ?? view.hostId, control: { type: 'resume' } }];
    case 'MatchEnded':
      if (event.reason === 'operator') return [{ type: 'stop' }];
      return [event.reason === 'host' ? host({ type: 'end' }) : { type: 'deadline' }];
    case 'StandInStarted':
    case 'StocksReset':
    case 'HandEnded':
      return [{ type: 'deadline' }];
    case 'MatchCreated':
    case 'StandInEnded':
      return [];
  }
}
