import type {
  Account,
  Card,
  Command,
  Face,
  HostControl,
  MatchChanges,
  Notice,
  SeatPlan,
} from '../../libs/domain/src/index.js';

export const HOST = 'host';

interface Timing {
  /** Defaults to 10 ms after the step before. */
  at?: number;
}

interface Sending extends Timing {
  /** Defaults to the hand on the table. */
  hand?: number;
}

export type Step = Timing &
  (
    | { playerId: string; standIn: boolean; hand?: number; command: Command }
    | { notice: Notice }
    | { waitMs: number }
  );

export const account = (id: string, kind: Account['kind'] = 'human'): Account => ({ id, name: id, kind });

export function player(playerId: string, standIn = false) {
  const sends = (command: Command, { at, hand }: Sending = {}): Step => ({
    playerId,
    standIn,
    command,
    at,
    hand,
  });
  return {
    plays: (card: Card, { at, hand, ...rest }: Sending & { foundation?: number; as?: Face } = {}) =>
      sends({ type: 'play', card, ...rest }, { at, hand }),
    moves: (card: Card, pile: number, { at, as }: Timing & { as?: Face } = {}) =>
      sends({ type: 'move', card, pile, as }, { at }),
    slides: (card: Card, pile: number, { as }: { as?: Face } = {}) =>
      sends({ type: 'move', card, pile, as, under: true }),
    turns: (sending?: Sending) => sends({ type: 'turn' }, sending),
    calls: (sending?: Sending) => sends({ type: 'call' }, sending),
    votes: (reset = true) => sends({ type: 'vote', reset }),
    readies: () => sends({ type: 'ready' }),
    unreadies: () => sends({ type: 'unready' }),
    agrees: (end = true) => sends({ type: 'agree', end }),
    resigns: () => sends({ type: 'resign' }),
    sits: (seat?: number): Step => ({ notice: { type: 'sit', account: account(playerId), seat } }),
    declines: (): Step => ({ notice: { type: 'decline', playerId } }),
    arrives: (name?: string): Step => ({ notice: { type: 'arrive', playerId, name } }),
    drops: ({ at }: Timing = {}): Step => ({ notice: { type: 'depart', playerId, reason: 'dropped' }, at }),
    leaves: (): Step => ({ notice: { type: 'depart', playerId, reason: 'left' } }),
    renames: (name: string): Step => ({ notice: { type: 'rename', playerId, name } }),
  };
}

/** Seat 0 is held by `p0`, and shared with `q0` if it has a partner. */
export const seat = (index: number) => player(`p${index}`);
export const partner = (index: number) => player(`q${index}`);
export const standIn = (index: number) => player(`p${index}`, true);

export function controlsOf(by: string) {
  const orders = (control: HostControl, { at }: Timing = {}): Step => ({
    notice: { type: 'host', by, control },
    at,
  });
  return {
    edits: (changes: MatchChanges) => orders({ type: 'edit', changes }),
    setsSeat: (index: number, plan: SeatPlan | null) => orders({ type: 'setSeat', seat: index, plan }),
    starts: () => orders({ type: 'start' }),
    pauses: (timing?: Timing) => orders({ type: 'pause' }, timing),
    resumes: (timing?: Timing) => orders({ type: 'resume' }, timing),
    ends: () => orders({ type: 'end' }),
  };
}

export const host = controlsOf(HOST);
export const server = { reloads: ({ at }: Timing = {}): Step => ({ notice: { type: 'reload' }, at }) };
export const clock = {
  reaches: (at: number): Step => ({ waitMs: 0, at }),
  runs: (waitMs: number): Step => ({ waitMs }),
};
