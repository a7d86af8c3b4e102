import { describe, expect, it } from '@jest/globals';
import { policyOf, seededRandom, simulate, StockMemory, suggest } from '@nertz/bots';
import { type BotLevel, BOT_LEVELS } from '@nertz/domain';
import { drawPause } from '../../libs/bots/src/pacing/pace.js';
import { given, givenLobby, type LayoutText, type Position } from '../domain/scene.js';

function choice(
  level: BotLevel,
  layout: LayoutText,
  table: Position = {},
  { stalled = false, seed = '' } = {},
) {
  const { view } = given({ ...table, seats: [layout, ...(table.seats ?? [])] });
  const knownStocks = new StockMemory(view).stocks;
  return policyOf(level)({ view, seat: 0, knownStocks, stalled, random: seededRandom(seed) });
}

describe('easy and medium', () => {
  const anAce = { nertz: 'AS', work: 'KC | KD | KH | KS' };
  const misses = (level: BotLevel, stalled: boolean) =>
    Array.from({ length: 100 }, (_, seed) => choice(level, anAce, {}, { stalled, seed: `${seed}` })).filter(
      (move) => move === null,
    ).length;

  it('only easy overlooks plays, and not once it is stalled', () => {
    expect(misses('easy', false)).toBeGreaterThan(20);
    expect([misses('easy', true), misses('medium', false)]).toEqual([0, 0]);
  });

  it('medium takes the card just turned before its Nertz card', () => {
    const layout = { nertz: '8H', waste: '8D', work: '9S | KD | KH | KS' };
    expect(choice('medium', layout)).toEqual({ type: 'move', card: '8D', pile: 0 });
    expect(choice('hard', layout)).toEqual({ type: 'move', card: '8H', pile: 0 });
  });
});

describe('hard', () => {
  it('plays the lowest card first', () => {
    const layout = { nertz: '3C', work: '7H | 2S | KH | KS' };
    expect(choice('hard', layout, { foundations: ['6H', 'AS'] })).toEqual({ type: 'play', card: '2S' });
  });

  it('opens a space for its Nertz card', () => {
    expect(choice('hard', { nertz: '3C', work: '9S | 8H 7C | KH | KS' })).toEqual({
      type: 'move',
      card: '8H',
      pile: 0,
    });
  });

  it('shifts a run to free a card that it can play', () => {
    const layout = { nertz: '3C', work: '9S 8H | 9C | KH | KS' };
    expect(choice('hard', layout, { foundations: ['8S'] })).toEqual({ type: 'move', card: '8H', pile: 1 });
    expect(choice('hard', layout)).toBeNull();
  });

  it('passes a waste card that leads nowhere, until it is stalled', () => {
    const layout = { nertz: 'TC', waste: '4H', work: '5S | KD | KH | KS' };
    expect(choice('hard', layout)).toBeNull();
    expect(choice('hard', layout, {}, { stalled: true })).toEqual({ type: 'move', card: '4H', pile: 0 });
  });

  it('slides its Nertz card under a pile to keep the space', () => {
    const layout = { nertz: 'TD', work: '9S | - | KH | KS' };
    expect(choice('hard', layout)).toEqual({ type: 'move', card: 'TD', pile: 1 });
    expect(choice('hard', layout, { rules: { slideUnder: true } })).toEqual({
      type: 'move',
      card: 'TD',
      pile: 0,
      under: true,
    });
  });

  it('declares a joker as the card that its Nertz card needs', () => {
    const table = { rules: { jokers: true }, foundations: ['4H', '9C'] };
    expect(choice('hard', { nertz: '6H', waste: 'X1', work: '2C | 2D | 2H | 2S' }, table)).toEqual({
      type: 'play',
      card: 'X1',
      as: '5H',
    });
    expect(choice('hard', { nertz: '6S', waste: 'X1', work: '2C | 8S | 2H | 2S' }, table)).toEqual({
      type: 'move',
      card: 'X1',
      as: '7D',
      pile: 1,
    });
  });
});

describe('expert', () => {
  const out = { nertz: '-', waste: '5H', stock: 'AC AD AH', work: 'KC | KD | KH | KS', played: 10 };
  const table = (rivalTotal: number) => ({
    foundations: ['4H'],
    seats: [{ nertz: '9C', total: rivalTotal }],
  });

  it('calls at once when that wins the match', () => {
    expect(choice('expert', { ...out, total: 95 }, table(0))).toEqual({ type: 'call' });
  });

  it('plays on when a call would lose the match, until nothing else is left', () => {
    expect(choice('expert', out, table(120))).not.toEqual({ type: 'call' });
    expect(choice('expert', { ...out, waste: '7H' }, table(120), { stalled: true })).toEqual({
      type: 'call',
    });
  });
});

describe('the ladder', () => {
  it.each([1, 2, 3].map((step) => [BOT_LEVELS[step], BOT_LEVELS[step - 1]]))(
    '%s outscores %s',
    (upper, lower) => {
      const entrants = [{ level: upper }, { level: lower }];
      const { mean } = simulate({ entrants, game: 'hand', seed: 'ladder test' }, upper === 'expert' ? 80 : 30)
        .entrants[0].leadPerHand;
      expect(mean).toBeGreaterThan(0);
    },
  );
});

describe('pauses', () => {
  it('vary around the pace, and vanish at a pace of 0', () => {
    const random = seededRandom('pauses');
    const pauses = Array.from({ length: 5000 }, () => drawPause(1000, random));
    expect(pauses.reduce((sum, pause) => sum + pause) / 5000 / 1000).toBeCloseTo(1, 1);
    expect(Math.min(...pauses)).toBeGreaterThanOrEqual(400);
    expect(Math.max(...pauses)).toBeGreaterThan(1800);
    expect(drawPause(0, random)).toBe(0);
  });
});

describe('suggest', () => {
  const hint = (layout: LayoutText) =>
    suggest(given({ seats: [{ work: 'KC | KD | KH | KS', ...layout }] }).view, 0);

  it('gives the classic move, else a turn, else nothing', () => {
    expect(hint({ nertz: 'AS' })).toEqual({ type: 'play', card: 'AS' });
    expect(hint({ nertz: '-' })).toEqual({ type: 'call' });
    expect(hint({ nertz: '5S' })).toEqual({ type: 'turn' });
    expect(hint({ nertz: '5S', stock: '-' })).toBeNull();
    expect(suggest(givenLobby('p0 p1').view, 0)).toBeNull();
  });
});
