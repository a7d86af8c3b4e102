import {
  evolve,
  isOver,
  Referee,
  type Ruling,
  type Score,
  scoreHand,
  type State,
  toLive,
} from '@nertz/domain';
import { type IssuedCommand, RemoteBot, type SimulatedPlayer } from './remote-bot.js';

export interface PlayOutOptions {
  /** Fixes the bots' timing and slips, and their links' jitter. The cards come from the state. */
  readonly seed: string;
  /** Who plays each place, whoever holds it. By default `hard`, on a perfect link. */
  readonly playerAt?: (seat: number, place: number) => SimulatedPlayer;
  /** By default `match`. */
  readonly until?: 'hand' | 'match';
  /** Hears every decision, with its events whole. A command's ruling has the command, as it was issued, for its ticket. */
  readonly onRuling?: (ruling: Ruling<IssuedCommand>) => void;
}

function seatBots(referee: Referee<IssuedCommand>, { seed, playerAt }: PlayOutOptions): RemoteBot[] {
  const { view, at } = referee.state;
  const bots: RemoteBot[] = [];
  for (const [seat, { players }] of view.seats.entries()) {
    for (const [place, { id, resigned, standIn }] of players.entries()) {
      if (id === null || (resigned && !standIn)) continue;
      const bot = new RemoteBot(
        id,
        resigned,
        playerAt?.(seat, place) ?? {},
        `${seed}:${seat}:${place}`,
        referee,
      );
      referee.attach(bot);
      referee.submitNotice({ type: 'arrive', playerId: id }, at);
      bots.push(bot);
    }
  }
  if (view.pausedBy === 'host') {
    referee.submitNotice({ type: 'host', by: view.hostId, control: { type: 'resume' } }, at);
  }
  return bots;
}

/**
 * Lets bots play on from any state, on a virtual clock, under the same referee as a live table. Returns the state
 * at the end, or where play can go no further, as in a lobby with an open place.
 */
export function playOut(start: State, options: PlayOutOptions): State {
  const referee = new Referee<IssuedCommand>(start);
  const bots = seatBots(referee, options);
  let now = start.at;
  let { dueAt } = referee;
  while (!isOver(referee.state.view)) {
    let next: RemoteBot | undefined;
    for (const bot of bots) if (bot.dueAt < (next?.dueAt ?? dueAt)) next = bot;
    if (dueAt === Infinity && bots.every((bot) => bot.idle)) break;
    now = Math.max(now, next?.dueAt ?? dueAt);
    const before = referee.state;
    next?.step(now);
    const ruling = next === undefined ? referee.next(now) : null;
    dueAt = referee.dueAt;
    if (ruling === null) continue;
    options.onRuling?.(ruling);
    const { events, state, ticket, refusal } = ruling;
    const ended = options.until === 'hand' ? events.findIndex(({ type }) => type === 'HandEnded') : -1;
    // A table of bots is dealt its next hand by the same decision.
    if (ended !== -1) return events.slice(0, ended + 1).reduce(evolve, before);
    const live = events.map(toLive);
    for (const bot of bots) {
      const ok = ticket?.playerId === bot.playerId ? refusal === undefined : null;
      if (ok !== null || live.length > 0) bot.tell(state.view, live, ok, now);
    }
  }
  return referee.state;
}

/** The scores that bots reach by playing the hand on from here. The same state and seed give the same scores. */
export function rollOut(start: State, options: Omit<PlayOutOptions, 'until'>): readonly Score[] {
  const { view } = playOut(start, { ...options, until: 'hand' });
  return view.result?.scores ?? scoreHand(view, null);
}
