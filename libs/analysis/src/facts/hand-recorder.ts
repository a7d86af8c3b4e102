import { type EventOf, itemAt, type LiveEvent, type PlayerView, placeOf, type View } from '@nertz/domain';
import type { HandFacts, PlayerFacts } from '@nertz/protocol';
import { histogramOf, reactionOf } from './reactions.js';
import { rivalsOf } from './rivals.js';
import { Stopwatch } from './stopwatch.js';
import { type Action, Tally } from './tally.js';

/** A house bot has no absences of its own: a slow start is part of its play. */
const attends = ({ present, bot }: PlayerView): boolean => present || bot !== null;

/** Follows one hand from its deal, and gives its facts at the end. */
export class HandRecorder {
  private readonly tallies: Tally[];
  private readonly inPlay = new Stopwatch();
  private readonly nertzPiles: { ms: number; count: number }[][];
  /** Who made each play, by its `seq`, for the races that it wins. */
  private readonly playedBy = new Map<number, Tally | undefined>();
  private lastStamp: number;

  constructor(dealt: EventOf<'HandDealt', LiveEvent>, view: View) {
    this.tallies = view.seats.flatMap(({ players }, seat) =>
      players.flatMap(({ id }) => (id === null ? [] : [new Tally(id, seat)])),
    );
    this.nertzPiles = view.seats.map(({ nertz }) => [{ ms: 0, count: nertz.count }]);
    this.lastStamp = dealt.actedAt;
    this.record(dealt, view, view);
  }

  record(event: LiveEvent, before: View, after: View): void {
    const doer = 'commandId' in event && !event.standIn ? this.tallyOf(event.playerId) : undefined;
    switch (event.type) {
      case 'CardPlayed':
      case 'CardMoved':
      case 'StockTurned':
      case 'StockRecycled':
        this.recordAction(event, before, after);
        if (event.type === 'CardPlayed') this.playedBy.set(event.seq, doer);
        break;
      case 'RaceLost': {
        const winner = this.playedBy.get(event.winnerSeq);
        if (winner !== undefined) winner.counts.racesWon++;
        if (doer !== undefined) doer.counts.racesLost++;
        break;
      }
      case 'NertzCalled':
        if (doer !== undefined) doer.counts.calls++;
        break;
      case 'MatchReloaded':
        // Nobody could play between the last event and the server's return.
        this.setClocks(after, this.lastStamp, false);
        break;
      default:
    }
    this.setClocks(after, event.actedAt, after.status === 'playing');
    for (const tally of this.tallies) {
      const unseen = 'seat' in event && event.seat !== tally.seat && event.type !== 'CardPlayed';
      if (!unseen) tally.look(after, event, tally !== doer);
    }
    this.lastStamp = event.actedAt;
  }

  /** `ended` has been recorded, and `view` is the one after it. */
  facts(ended: EventOf<'HandEnded'>, view: View): HandFacts {
    return {
      hand: ended.hand,
      reason: ended.reason,
      endedAt: ended.at,
      playMs: this.inPlay.read(ended.actedAt),
      nertzPiles: this.nertzPiles,
      players: this.tallies.map((tally) => playerFacts(tally, ended, view)),
    };
  }

  private tallyOf(playerId: string): Tally | undefined {
    return this.tallies.find((tally) => tally.playerId === playerId);
  }

  private recordAction(action: Action, before: View, after: View): void {
    for (const tally of this.tallies) if (tally.seat === action.seat) tally.act(action, before);
    if ('from' in action && action.from === 'nertz') {
      const { count } = itemAt(after.seats, action.seat).nertz;
      itemAt(this.nertzPiles, action.seat).push({ ms: this.inPlay.read(action.actedAt), count });
    }
  }

  private setClocks(view: View, time: number, playing: boolean): void {
    const set = (watch: Stopwatch, runs: boolean): void =>
      runs ? watch.start(Math.max(time, view.startsAt ?? time)) : watch.stop(time);
    set(this.inPlay, playing);
    for (const { playerId, atTable, unhindered } of this.tallies) {
      const player = placeOf(view, playerId)?.player;
      const plays = playing && player !== undefined && attends(player);
      set(atTable, plays);
      set(unhindered, plays && !player.vote);
    }
  }
}

function playerFacts(tally: Tally, ended: EventOf<'HandEnded'>, view: View): PlayerFacts {
  tally.finish(ended.actedAt);
  const { playerId, seat, counts, reactionsMs } = tally;
  const player = placeOf(view, playerId)?.player;
  const { points, left, total } = itemAt(ended.scores, seat);
  return {
    playerId,
    seat,
    name: player?.name ?? '',
    kind: player?.kind === 'human' ? 'human' : 'bot',
    bot: player?.bot ?? null,
    ...rivalsOf(view.seats.flatMap(({ players }, other) => (other === seat ? [] : players))),
    total,
    counts: { ...counts, points, cardsLeft: left },
    ...reactionOf(reactionsMs),
    reactions: histogramOf(reactionsMs),
    reactionsMs,
  };
}
