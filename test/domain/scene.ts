// oxlint-disable jest/no-standalone-expect -- the methods of a scene run inside tests
import { expect } from '@jest/globals';
import {
  createMatch,
  isRefusal,
  Link,
  type MatchEvent,
  type MatchPlan,
  placeOf,
  playersOf,
  Referee,
  type Refusal,
  type RefusalCode,
  type State,
} from '../../libs/domain/src/index.js';
import { type Cards, layoutText, type LayoutText, seatPlans, withCards } from './position.js';
import { HOST, player, type Step } from './steps.js';

export * from './position.js';
export * from './steps.js';

/** An event's type, or some of its fields. */
type Expected = MatchEvent['type'] | ({ type: MatchEvent['type'] } & Record<string, unknown>);

/** A match on perfect links and a virtual clock. Expectations are about the latest `when`. */
export class Scene {
  now = 0;
  events: readonly MatchEvent[];
  refusals: Refusal[] = [];
  private readonly referee: Referee<undefined>;
  private sent = 0;

  constructor(state: State, events: readonly MatchEvent[] = []) {
    this.referee = new Referee(state);
    this.events = events;
  }

  get state() {
    return this.referee.state;
  }

  get view() {
    return this.state.view;
  }

  when(...steps: Step[]) {
    this.events = [];
    this.refusals = [];
    for (const step of steps) {
      this.now = step.at ?? this.now + ('waitMs' in step ? step.waitMs : 10);
      if ('notice' in step) this.referee.submitNotice(step.notice, this.now);
      if ('command' in step) {
        const { playerId, standIn, command, hand = this.view.hand } = step;
        const sent = { id: `c${++this.sent}`, hand, command };
        this.referee.submitCommand({ playerId, standIn, link: new Link() }, sent, this.now);
      }
      for (let ruling = this.referee.next(this.now); ruling !== null; ruling = this.referee.next(this.now)) {
        this.events = [...this.events, ...ruling.events];
        if (ruling.refusal !== undefined) this.refusals.push(ruling.refusal);
      }
    }
    return this;
  }

  /** Replaces the cards of the hand in play. */
  lay(cards: Cards) {
    this.referee.state = withCards(this.state, cards);
    return this;
  }

  /** Exactly these events, and no refusal but a recorded lost race. */
  expect(...events: Expected[]) {
    expect(this.refusals.filter(({ code }) => code !== 'race_lost')).toEqual([]);
    return this.expectEvents(...events);
  }

  expectEvents(...events: Expected[]) {
    const wanted = events.map((event) => (typeof event === 'string' ? { type: event } : event));
    expect(this.events.map(({ type }) => type)).toEqual(wanted.map(({ type }) => type));
    expect(this.events).toMatchObject(wanted);
    return this;
  }

  expectRefusal(code: RefusalCode, details: Partial<Refusal> = {}) {
    expect(this.refusals).toMatchObject([{ code, ...details }]);
    return this;
  }

  /** The step is refused, and changes nothing. */
  expectRefused(step: Step, code: RefusalCode, details?: Partial<Refusal>) {
    const before = this.state;
    expect(this.when(step).state).toEqual(before);
    return this.expectRefusal(code, details);
  }

  expectSeat(seat: number, layout: LayoutText) {
    expect(layoutText(this.state, seat)).toMatchObject({ ...layout });
    return this;
  }

  expectView(fields: Record<string, unknown>) {
    expect(this.view).toMatchObject(fields);
    return this;
  }

  expectPlayer(playerId: string, fields: Record<string, unknown>) {
    expect(placeOf(this.view, playerId)?.player).toMatchObject(fields);
    return this;
  }
}

export const matchPlan = (players: string, plan: Partial<MatchPlan> = {}): MatchPlan => ({
  matchId: 'match',
  hostId: HOST,
  seed: 'a seed for tests',
  seeded: false,
  seats: seatPlans(players),
  ...plan,
});

/** A match just created, at time 0. */
export function givenLobby(players: string, plan?: Partial<MatchPlan>) {
  const match = createMatch(matchPlan(players, plan), 0);
  if (isRefusal(match)) throw new Error(match.message);
  return new Scene(match.state, match.events);
}

/** A first hand as dealt at time 0, with everyone present and, unless the rules say so, no countdown. */
export function givenMatch(players: string, plan: Partial<MatchPlan> = {}) {
  const scene = givenLobby(players, { ...plan, rules: { countdownMs: 0, ...plan.rules } });
  const everyone = playersOf(scene.view).map(({ id }) => player(id ?? ''));
  const steps = [...everyone.map((one) => one.arrives()), ...everyone.map((one) => one.readies())];
  return scene.when(...steps.map((step) => ({ ...step, at: 0 })));
}

export interface Position extends Cards, Pick<MatchPlan, 'rules' | 'preset'> {
  /** By default one human at each seat. */
  players?: string;
}

/** A position in the middle of a first hand, in which every player has already made a move. */
export function given({ players, rules, preset, ...cards }: Position = {}) {
  const humans = Array.from({ length: Math.max(2, cards.seats?.length ?? 0) }, (_, seat) => `p${seat}`);
  const { state } = givenMatch(players ?? humans.join(' '), { rules, preset }).lay(cards);
  return new Scene({ ...state, attendance: { ...state.attendance, silent: [] } });
}

/** The table just after seat 0 has called the first hand, at time 0. */
export function givenBetweenHands(position: Omit<Position, keyof Cards> = {}) {
  return given({ ...position, seats: [{ nertz: '-', played: 5 }] }).when(player('p0').calls({ at: 0 }));
}
