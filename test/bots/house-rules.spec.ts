import { describe, expect, it } from '@jest/globals';
import { type IssuedCommand, playOut, type SimulatedPlayer, StockMemory } from '@nertz/bots';
import {
  BOT_LEVELS,
  isLegal,
  isProgress,
  type MatchEvent,
  RACE_WINDOW_MS,
  type Rules,
  type State,
  toLive,
} from '@nertz/domain';
import fc from 'fast-check';
import { givenLobby } from '../domain/scene.js';

const between = (min: number, max: number) => fc.integer({ min, max });

const anyRules = fc.record({
  nertzPileSize: between(1, 20),
  workPiles: between(4, 6),
  turnCount: between(1, 3),
  penaltyPerCard: between(0, 5),
  callBonus: between(0, 50),
  slideUnder: fc.boolean(),
  jokers: fc.boolean(),
  autoCall: fc.boolean(),
  sameDeal: fc.boolean(),
  countdownMs: fc.constantFrom(0, 3000),
  // Mostly without the idle timer, which would end a hand that the bots could not.
  idleResetMs: fc.constantFrom(null, null, null, 8000),
  maxLagMs: fc.constantFrom(0, 250, 500),
});

const anyPlayer = fc.record({
  level: fc.constantFrom(...BOT_LEVELS),
  paceMs: fc.constantFrom(null, null, 0, 300),
  rttMs: fc.constantFrom(0, 0, 0, 120),
});

const anySeat = fc.oneof(
  { weight: 3, arbitrary: fc.array(anyPlayer, { minLength: 1, maxLength: 1 }) },
  fc.array(anyPlayer, { minLength: 2, maxLength: 2 }),
);

const anySeats = fc.oneof(
  { weight: 4, arbitrary: fc.array(anySeat, { minLength: 2, maxLength: 2 }) },
  fc.array(anySeat, { minLength: 3, maxLength: 8 }),
);

function wasOvertaken({ command, view, playerId, actedAt }: IssuedCommand, seat: number, log: MatchEvent[]) {
  const byOthers = log.filter((event) => !('playerId' in event) || event.playerId !== playerId);
  const unseen = byOthers.filter(({ seq }) => seq > view.seq);
  const endsHand = unseen.some(({ type }) => type === 'HandEnded');
  if (command.type !== 'play' && command.type !== 'move' && command.type !== 'turn') return endsHand;
  const spotTaken = byOthers.some(
    (event) =>
      event.type === 'CardPlayed' &&
      command.type === 'play' &&
      (event.as ?? event.card) === (command.as ?? command.card) &&
      event.at >= actedAt - RACE_WINDOW_MS,
  );
  const layoutChanged = unseen.some(
    (event) => event.type === 'StocksReset' || ('seat' in event && event.seat === seat),
  );
  return spotTaken || (isLegal(view, seat, command) && (endsHand || layoutChanged));
}

/** Lists what a lone player does that leads nowhere: a position of its work piles repeated, or a third idle pass. */
function aimlessness(seats: SimulatedPlayer[][], faults: string[]) {
  const layouts = seats.map(() => new Set<string>());
  const turns = seats.map(() => 0);
  return (event: MatchEvent, { view }: State) => {
    const moved = event.type === 'CardPlayed' || event.type === 'CardMoved';
    if (event.type === 'StocksReset' || event.type === 'HandDealt' || (moved && isProgress(event))) {
      turns.fill(0);
      for (const seen of layouts) seen.clear();
    } else if (moved && seats[event.seat].length === 1) {
      const layout = view.seats[event.seat].work.join('|');
      if (layouts[event.seat].has(layout)) faults.push(`shuttled at ${event.seq}`);
      layouts[event.seat].add(layout);
    } else if (event.type === 'StockRecycled' && seats[event.seat].length === 1 && ++turns[event.seat] > 2) {
      faults.push(`kept turning at ${event.seq}`);
    }
  };
}

function watch(seats: SimulatedPlayer[][], rules: Partial<Rules>, seed: string) {
  const players = seats.map((places) => places.map(({ level }) => level).join('+')).join(' ');
  const start = givenLobby(players, { seed, rules: { ...rules, maxHands: 2, targetScore: 1000 } });
  const log = [...start.events];
  const faults: string[] = [];
  const check = aimlessness(seats, faults);
  let memory = new StockMemory(start.view);
  const end = playOut(start.state, {
    seed,
    playerAt: (seat, place) => seats[seat][place],
    onRuling({ events, refusal, ticket, state }) {
      const seat = state.view.seats.findIndex((one) => one.players.some(({ id }) => id === ticket?.playerId));
      if (refusal && !(ticket && wasOvertaken(ticket, seat, log))) {
        faults.push(`${JSON.stringify(ticket?.command)} got ${refusal.code} after ${state.view.seq}`);
      }
      log.push(...events);
      for (const event of events) {
        check(event, state);
        if (event.type === 'HandDealt') memory = new StockMemory(state.view);
        else memory.see(toLive(event));
      }
      if (seat === -1) return;
      const truth = [...state.piles[seat].waste, ...state.piles[seat].stock.toReversed()];
      const known = memory.stocks[seat];
      if (
        known.length !== truth.length ||
        known.some((card, index) => card !== null && card !== truth[index])
      ) {
        faults.push(`misremembered at ${state.view.seq}`);
      }
    },
  });
  return { log, faults, view: end.view };
}

describe('bots under random house rules, partners and links', () => {
  it('end every hand, waste no moves, and are refused only when overtaken', () => {
    const seen = new Set<string>();
    fc.assert(
      fc.property(anySeats, anyRules, fc.uuid(), (seats, rules, seed) => {
        const { log, faults, view } = watch(seats, rules, seed);
        expect(faults).toEqual([]);
        expect(view).toMatchObject({ status: 'finished', hand: 2 });
        // Far short of the cap on a hand's events.
        expect(log.length).toBeLessThan(8000);
        for (const event of log) {
          seen.add('reason' in event ? event.reason : event.type);
          if ('as' in event) seen.add(`${event.type} joker`);
          if ('under' in event) seen.add('under');
        }
      }),
      { seed: 5, numRuns: 80, endOnFailure: true },
    );
    const expected = [
      'called',
      'blocked',
      'stuck',
      'agreed',
      'idle',
      'RaceLost',
      'under',
      'CardPlayed joker',
      'CardMoved joker',
    ];
    expect([...seen]).toEqual(expect.arrayContaining(expected));
  });
});
