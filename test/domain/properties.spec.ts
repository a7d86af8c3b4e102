import assert from 'node:assert/strict';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import {
  type Card,
  cardOf,
  type Command,
  commandOf,
  type CommandInput,
  decide,
  evolve,
  evolveView,
  FACES,
  fold,
  foldView,
  isCommandEvent,
  isSameCommand,
  isOver,
  JOKERS,
  legalMoves,
  type MatchEvent,
  placeOf,
  type State,
  toLive,
} from '../../libs/domain/src/index.js';
import { isStuckByBruteForce, resetsToProgress } from './brute-force.js';
import { Dice } from './dice.js';
import { anyMatch, type PlayedMatch, playRandomMatch, type Turn, wildCommand } from './random-match.js';

// The loops below use node:assert, which is many times cheaper than expect.

const played = new Map<string, PlayedMatch>();

/** Every property sees the same matches, which are played once. */
function expectOfEveryMatch(check: (match: PlayedMatch) => void) {
  const holds = fc.property(anyMatch, (recipe) => {
    const key = JSON.stringify(recipe);
    const match = played.get(key) ?? playRandomMatch(recipe);
    played.set(key, match);
    check(match);
  });
  fc.assert(holds, { seed: 1, numRuns: 50, endOnFailure: true });
}

const expectOfEveryTurn = (check: (turn: Turn, index: number) => void) =>
  expectOfEveryMatch(({ turns }) => turns.forEach(check));

/** As a database returns it: through JSON, and with the keys in another order. */
const stored = <Value>(value: Value): Value =>
  JSON.parse(JSON.stringify(value), (_, item) =>
    item?.constructor === Object ? Object.fromEntries(Object.entries(item).toReversed()) : item,
  );

describe('in any match', () => {
  it('every deck stays whole, and the view shows its true counts and tops', () => {
    const decks = [FACES, [...FACES, ...JOKERS]].map((deck: readonly string[]) => deck.toSorted().join());
    expectOfEveryTurn(({ before, state: { view, piles } }) => {
      for (const [seat, { nertz, stock, waste }] of piles.entries()) {
        const shown = view.seats[seat];
        if (shown === before.view.seats[seat]) continue;
        const lake = view.foundations.flatMap(({ cards }) => cards.filter((card) => card.seat === seat));
        const laid = [...shown.work.flat(), ...lake.map(({ card }) => card)].map(cardOf);
        assert.equal(
          [...nertz, ...stock, ...waste, ...laid].toSorted().join(),
          decks[Number(view.rules.jokers)],
        );
        assert.deepEqual(
          [shown.nertz.count, shown.nertz.top, shown.waste.count, shown.waste.top, shown.stock.count],
          [nertz.length, nertz.at(-1) ?? null, waste.length, waste.at(-1) ?? null, stock.length],
        );
        assert.equal(shown.played, lake.length);
      }
    });
  });

  it('a fold of the stored log equals the live state, and decides as it did', () => {
    expectOfEveryMatch(({ log, turns }) => {
      const storedLog = stored(log);
      let folded = fold(storedLog.slice(0, turns[0].before.view.seq));
      for (const [index, { input, moment, events, state }] of turns.entries()) {
        if (input.type !== 'command') assert.deepEqual(decide(folded, input, moment).events, events);
        folded = storedLog.slice(folded.view.seq, state.view.seq).reduce(evolve, folded);
        if (index % 25 === 0 || isOver(state.view)) assert.deepEqual(folded, state);
      }
    });
  });

  it("a fold of the live events equals the server's view, also from a view fetched on the way", () => {
    expectOfEveryMatch(({ log, turns, state }) => {
      const live = stored(log.map(toLive));
      assert.deepEqual(foldView(live), state.view);
      for (const { before, state: after } of turns.filter((_, index) => index % 25 === 0)) {
        const events = live.slice(before.view.seq, after.view.seq);
        assert.deepEqual(events.reduce(evolveView, stored(before.view)), after.view);
      }
    });
  });

  it('the log has no gaps, never goes back in time, and ends with its only MatchEnded', () => {
    expectOfEveryMatch(({ log }) => {
      for (const [index, { seq, type, at, actedAt }] of log.entries()) {
        assert.equal(seq, index + 1);
        assert.equal(type === 'MatchEnded', seq === log.length);
        assert.ok(at >= actedAt && actedAt >= (log[index - 1]?.actedAt ?? 0));
      }
    });
  });

  it('a refusal changes nothing, but for a lost race and what follows from a return', () => {
    expectOfEveryTurn(({ before, input, refusal, events, state }) => {
      if (refusal === undefined) return;
      const returns = input.type === 'command' && !placeOf(before.view, input.playerId)?.player.present;
      const returned = returns && events[0]?.type === 'PlayerArrived';
      const changes = (returned ? events.filter(isCommandEvent) : events).map(({ type }) => type);
      assert.ok(changes.length === 0 || `${changes.join()} ${refusal.code}` === 'RaceLost race_lost');
      if (events.length === 0) assert.equal(state, before);
    });
  });

  it('an event gives back its command', () => {
    expectOfEveryTurn(({ before, input, moment, events }) => {
      const event = events.find(isCommandEvent);
      if (event === undefined || input.type !== 'command') return assert.equal(event, undefined);
      assert.ok(isSameCommand(commandOf(event), input.command));
      const again = decide(before, { ...input, command: commandOf(event) }, moment);
      assert.equal(JSON.stringify(again.events), JSON.stringify(events));
    });
  });

  it('legalMoves lists exactly what decide accepts', () => {
    const dice = new Dice(1);
    const nameOf = (command: Command) => {
      const { type, card, pile, under, as } = command as Extract<Command, { type: 'move' }>;
      return [type, card, pile, under || undefined, as].join();
    };
    expectOfEveryTurn(({ before, input, moment, events }, index) => {
      const [first] = events;
      if (index % 4 !== 0 || !['CardPlayed', 'CardMoved', 'StockTurned'].includes(first?.type)) return;
      const { seat } = first as { seat: number };
      const legal = legalMoves(before.view, seat);
      const listed = new Set(legal.map(nameOf));
      assert.equal(listed.size, legal.length);
      const wild = Array.from({ length: 16 }, () => wildCommand(dice, before.view, seat));
      for (const command of [...dice.shuffled(legal).slice(0, 8), ...wild]) {
        if (['vote', 'agree', 'unready'].includes(command.type)) continue;
        const tried = decide(before, { ...(input as CommandInput), command }, moment);
        const made = tried.refusal === undefined ? tried.events.find(isCommandEvent) : undefined;
        assert.equal(
          listed.has(nameOf(made ? commandOf(made) : command)),
          made !== undefined,
          nameOf(command),
        );
      }
    });
  });

  it('the table is reset or ended as stuck exactly when a brute-force search finds no progress', () => {
    // With only work cards left, a space lets them be arranged in too many ways to try.
    const isSmall = ({ piles }: State) => piles.every((pile) => Object.values(pile).flat().length > 0);
    expectOfEveryTurn(({ before, events, state }, index) => {
      let table = before;
      for (const event of events) {
        if (event.type === 'StocksReset' && isSmall(table)) {
          assert.equal(isStuckByBruteForce(table), event.reason === 'stuck');
        }
        const noCall = event.type === 'HandEnded' && table.hand.call === null;
        if (noCall && table.hand.resetsSinceProgress < 3 && isSmall(table)) {
          assert.equal(resetsToProgress(table), null);
        }
        table = evolve(table, event);
      }
      if (index % 10 === 0 && state.view.status === 'playing' && isSmall(state)) {
        assert.ok(!isStuckByBruteForce(state));
      }
    });
  });
});

describe('the secrets of any match', () => {
  const cardsIn = (value: unknown) => JSON.stringify(value).match(/\b([2-9ATJQK][CDHS]|X[12])\b/g) ?? [];

  it('stay out of live events and views', () => {
    expectOfEveryMatch(({ log, state }) => {
      assert.ok(!JSON.stringify([log.map(toLive), state.view]).includes(state.record.seed));
      let table = fold(log.slice(0, 1));
      for (const event of log.slice(1)) {
        table = evolve(table, event);
        const live = toLive(event);
        if (live.type !== 'HandDealt' && !('seat' in live)) assert.equal(cardsIn(live).length, 0);
        for (const [seat, { nertz, stock, waste }] of table.piles.entries()) {
          if ('seat' in live && live.seat !== seat) continue;
          // A declaration names a card without showing it.
          const told = live.type === 'HandDealt' ? live.layouts[seat] : { ...live, as: null };
          const shown = { ...table.view.seats[seat], work: table.view.seats[seat].work.flat().map(cardOf) };
          const hidden = new Set<string>([...nertz.slice(0, -1), ...stock, ...waste.slice(0, -1)]);
          assert.ok(!cardsIn([told, shown]).some((card) => hidden.has(card)));
        }
      }
    });
  });

  function withOtherSecrets(dice: Dice, state: State): State {
    const piles = state.piles.map(({ nertz, stock, waste }) => {
      const down: Card[] = dice.shuffled([...nertz.slice(0, -1), ...stock, ...waste.slice(0, -1)]);
      const beneath = (pile: readonly Card[]) => [...down.splice(0, pile.length - 1), ...pile.slice(-1)];
      return { nertz: beneath(nertz), waste: beneath(waste), stock: down };
    });
    return { ...state, piles, record: { ...state.record, seed: 'another' } };
  }

  /** The events up to the first that the rules let depend on hidden cards, without the cards that they turn up. */
  function blindPart(events: readonly MatchEvent[]) {
    const texts: string[] = [];
    for (const event of events) {
      const stuck = event.type === 'StocksReset' && event.reason === 'stuck';
      if (stuck || event.type === 'HandEnded' || event.type === 'HandDealt') return { texts, whole: false };
      texts.push(JSON.stringify({ ...toLive(event), revealed: null, top: null }));
    }
    return { texts, whole: true };
  }

  it('change no answer, beyond the card turned up and whether the table is stuck', () => {
    const dice = new Dice(1);
    expectOfEveryTurn(({ before, input, moment, events, refusal }, index) => {
      if (refusal === undefined && index % 4 !== 0) return;
      const twin = decide(withOtherSecrets(dice, before), input, moment);
      const parts = [blindPart(events), blindPart(twin.events)];
      const length = Math.min(...parts.map(({ texts, whole }) => (whole ? Infinity : texts.length)));
      assert.deepEqual(parts[0].texts.slice(0, length), parts[1].texts.slice(0, length));
      if (!events.some(({ type }) => type === 'HandDealt')) assert.deepEqual(twin.refusal, refusal);
    });
  });
});

it('the random matches reach every kind of event, ending and refusal', () => {
  const met = new Set<string>();
  expectOfEveryMatch(({ log, turns }) => {
    for (const event of log) {
      met.add(event.type).add('reason' in event ? `${event.type} ${event.reason}` : event.type);
      for (const key of ['under', 'as', 'standIn']) if (key in event) met.add(key);
    }
    for (const { refusal } of turns) met.add(refusal?.code ?? 'ok');
  });
  const wanted = `
    MatchEdited, RulesChanged, SeatsChanged, SeatTaken, PlayerRenamed, PlayerResigned, StandInStarted, StandInEnded,
    MatchPaused, MatchResumed, MatchReloaded, RaceLost, NertzCalled, StockRecycled, under, as, standIn,
    StocksReset stuck, StocksReset agreed, StocksReset idle, HandEnded called, HandEnded blocked, PlayerLeft idle,
    MatchEnded target, MatchEnded maxHands, MatchEnded abandoned, MatchEnded host, invalid, not_seated, not_host,
    wrong_hand, not_playing, card_not_free, does_not_fit, nothing_to_turn, race_lost, too_late,
    nertz_not_empty, wrong_status, EndOffered, PlayerUnready`;
  expect(wanted.split(',').filter((kind) => !met.has(kind.trim()))).toEqual([]);
});
