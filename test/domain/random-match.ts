import fc from 'fast-check';
import {
  BOT_LEVELS,
  type Command,
  createMatch,
  decide,
  type Decision,
  FACES,
  type HostControl,
  type Input,
  isOver,
  isRefusal,
  JOKERS,
  legalMoves,
  type MatchEvent,
  type Moment,
  nextDeadline,
  type Notice,
  placeOf,
  playersOf,
  PRESET_NAMES,
  type State,
  type View,
} from '../../libs/domain/src/index.js';
import { Dice } from './dice.js';
import { seatPlan } from './position.js';
import { matchPlan } from './scene.js';
import { account, HOST } from './steps.js';

const between = (min: number, max: number) => fc.integer({ min, max });
const place = fc.constantFrom('p', 'p', 'p', 'easy', 'program', 'open');
const seat = fc.record({
  places: fc.oneof(
    { weight: 3, arbitrary: fc.tuple(place) },
    { weight: 1, arbitrary: fc.tuple(place, place) },
  ),
  handicap: fc.oneof(
    { weight: 4, arbitrary: fc.constant(undefined) },
    { weight: 1, arbitrary: between(1, 20) },
  ),
});

/** Any table under any house rules, kept to a few hands. */
export const anyMatch = fc.noBias(
  fc.record({
    seed: fc.integer(),
    preset: fc.constantFrom(...PRESET_NAMES),
    seats: fc.oneof(fc.tuple(seat, seat), fc.array(seat, { minLength: 2, maxLength: 8 })),
    rules: fc.record({
      targetScore: between(1, 60),
      nertzPileSize: between(1, 20),
      workPiles: between(4, 6),
      turnCount: fc.constantFrom(1, 2, 3, 3),
      penaltyPerCard: between(0, 5),
      callBonus: between(0, 20),
      slideUnder: fc.boolean(),
      jokers: fc.boolean(),
      autoCall: fc.boolean(),
      sameDeal: fc.boolean(),
      maxHands: between(1, 4),
      countdownMs: between(0, 2000),
      idleResetMs: fc.option(between(1000, 60_000)),
      nextHandMs: fc.option(between(0, 2000), { freq: 2 }),
      standIn: fc.constantFrom(...BOT_LEVELS, 'none' as const),
      maxLagMs: between(0, 500),
    }),
  }),
);
export type MatchRecipe = typeof anyMatch extends fc.Arbitrary<infer Recipe> ? Recipe : never;

export interface Turn extends Decision {
  readonly before: State;
  readonly input: Input;
  readonly moment: Moment;
}

export interface PlayedMatch {
  readonly turns: readonly Turn[];
  readonly log: readonly MatchEvent[];
  readonly state: State;
}

/** Any command that is well formed; most are illegal. */
export function wildCommand(dice: Dice, view: View, seat: number): Command {
  const { nertz, waste, work } = view.seats[seat];
  const showing = [nertz.top, waste.top, ...work.flat()].flatMap((laid) => laid?.slice(0, 2) ?? []);
  const card = dice.pick([...showing, ...showing, dice.pick(FACES), dice.pick(JOKERS)]) as 'X1';
  const as = dice.percent(card.startsWith('X') ? 80 : 3) ? dice.pick(FACES) : undefined;
  return dice.pick<Command>([
    { type: 'play', card, as, foundation: dice.percent(50) ? dice.below(9) : undefined },
    { type: 'move', card, as, pile: dice.below(7) },
    { type: 'move', card, as, pile: dice.below(7), under: dice.percent(70) },
    dice.pick<Command>([
      { type: 'unready' },
      { type: 'agree', end: dice.percent(20) },
      { type: 'call' },
      { type: 'turn' },
      { type: 'vote', reset: dice.percent(70) },
    ]),
  ]);
}

function likelyCommand(dice: Dice, view: View, seat: number): Command {
  if (view.status !== 'playing') return { type: 'ready' };
  const moves = legalMoves(view, seat);
  const { nertz, waste } = view.seats[seat];
  const good = moves.filter(
    (move) => move.type === 'play' || (move.type === 'move' && [nertz.top, waste.top].includes(move.card)),
  );
  if (nertz.count === 0 && dice.percent(20)) return { type: 'call' };
  if (good.length > 0 && dice.percent(95)) return dice.pick(good);
  if (moves.length === 0 || dice.percent(4)) return { type: 'vote', reset: true };
  return dice.percent(25) ? dice.pick(moves) : { type: 'turn' };
}

function anyControl(dice: Dice, view: View): HostControl {
  const newcomer = dice.pick(['open', 'hard', `p${dice.below(30)}`, `p${dice.below(30)}+easy`]);
  const plan = seatPlan(newcomer, dice.percent(30) ? 1 + dice.below(20) : undefined);
  return dice.pick<HostControl>([
    { type: 'pause' },
    { type: 'resume' },
    { type: dice.percent(5) ? 'end' : 'start' },
    { type: 'setSeat', seat: dice.below(view.seats.length + 1), plan: dice.percent(85) ? plan : null },
    { type: 'edit', changes: { title: `Table ${dice.below(3)}`, rules: dice.pick([{}, { callBonus: 5 }]) } },
  ]);
}

function anyNotice(dice: Dice, view: View, playerId: string): Notice {
  return dice.pick<Notice>([
    { type: 'depart', playerId, reason: dice.pick(['left', 'dropped'] as const) },
    { type: 'depart', playerId, reason: 'dropped' },
    { type: 'arrive', playerId },
    { type: 'rename', playerId, name: `name ${dice.below(3)}` },
    { type: 'sit', account: account(`p${dice.below(30)}`) },
    { type: 'host', by: dice.percent(90) ? HOST : playerId, control: anyControl(dice, view) },
    { type: 'host', by: HOST, control: anyControl(dice, view) },
    { type: 'reload' },
  ]);
}

/** A player who holds, free, the card that has just been played. */
function racerOf({ view, hand }: State) {
  const card = hand.recentPlays.at(-1)?.face;
  const holder = view.seats.find(({ nertz, waste, work }) =>
    [nertz.top, waste.top, ...work.map((pile) => pile.at(-1))].some((free) => free === card),
  );
  return card && holder ? { id: holder.players[0].id, command: { type: 'play', card } as const } : undefined;
}

/** Sends nothing in the first hand. */
const SLEEPER = 'p2';

function nextInput(dice: Dice, state: State, now: number): Input {
  const { view } = state;
  const racer = dice.percent(10) ? racerOf(state) : undefined;
  const awake = playersOf(view).filter(
    ({ id }) => id !== SLEEPER || view.status !== 'playing' || view.hand > 1,
  );
  const playerId = (racer ?? dice.pick(awake)).id ?? 'stranger';
  const { seat = 0, player } = placeOf(view, playerId) ?? {};
  if (dice.percent(view.status === 'playing' ? 2 : 25)) return anyNotice(dice, view, playerId);
  if (view.pausedBy === 'host' && dice.percent(30))
    return { type: 'host', by: HOST, control: { type: 'resume' } };
  if (player === undefined) return { type: 'sit', account: account(`p${dice.below(30)}`) };
  const wanted = dice.percent(12) ? wildCommand(dice, view, seat) : likelyCommand(dice, view, seat);
  return {
    type: 'command',
    playerId,
    standIn: dice.percent(player.standIn ? 95 : 1),
    commandId: `c${now}`,
    hand: dice.percent(1) ? view.hand + 1 : view.hand,
    command: dice.below(1000) === 0 ? { type: 'resign' } : (racer?.command ?? wanted),
    receivedAt: now,
    claimedAt: null,
    rttMs: null,
    allowanceMs: 0,
  };
}

const MAX_TURNS = 2500;

/** Plays a match to its end, with illegal commands, votes, drops, reloads and a meddling host, and a little beyond. */
export function playRandomMatch(
  { seed, preset, rules, seats }: MatchRecipe,
  interrupt?: (dice: Dice, view: View) => Notice | undefined,
): PlayedMatch {
  const dice = new Dice(seed);
  let accounts = 0;
  const named = (word: string) => (word.startsWith('p') ? `${word}${accounts++}` : word);
  const plans = seats.map(({ places, handicap }) => seatPlan(places.map(named).join('+'), handicap));
  const match = createMatch(matchPlan('', { seed: `secret ${seed}`, preset, rules, seats: plans }), 0);
  if (isRefusal(match)) throw new Error(match.message);
  const turns: Turn[] = [];
  let { state } = match;
  let now = 0;
  const run = (input: Input, actedAt: number) => {
    const moment = { at: now, actedAt };
    const decision = decide(state, input, moment);
    turns.push({ ...decision, before: state, input, moment });
    state = decision.state;
    return decision;
  };
  for (let afterwards = 0; afterwards < 20; afterwards += Number(isOver(state.view))) {
    now += 1 + dice.below(dice.below(300) === 0 ? 40_000 : 300);
    while (nextDeadline(state) <= now) {
      const { events } = run({ type: 'deadline' }, Math.max(nextDeadline(state), state.actedAt));
      if (events.length === 0) throw new Error('A deadline passed without effect');
    }
    if (turns.length > MAX_TURNS) run({ type: 'host', by: HOST, control: { type: 'end' } }, now);
    run(interrupt?.(dice, state.view) ?? nextInput(dice, state, now), now);
  }
  return { turns, log: [...match.events, ...turns.flatMap(({ events }) => events)], state };
}
