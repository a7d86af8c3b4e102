import { describe, expect, it } from '@jest/globals';
import { clock, givenBetweenHands, givenLobby, host, seatPlan } from '../../../test/domain/scene.js';
import { unratedReason } from './rated.js';
import { PRESET_NAMES } from './rules.js';

const reasonFor = (plan: Parameters<typeof givenLobby>[1]) =>
  unratedReason(givenLobby('p0 hard', plan).state);

describe('a rated match', () => {
  it.each(PRESET_NAMES)('uses the %s preset, with any timers and a target of 25 or more', (preset) => {
    const rules = { targetScore: 25, countdownMs: 0, idleResetMs: null, nextHandMs: 1000 };
    expect([reasonFor({ preset }), reasonFor({ preset, rules })]).toEqual([null, null]);
  });

  it.each(
    Object.entries({
      targetScore: 24,
      nertzPileSize: 12,
      workPiles: 5,
      turnCount: 1,
      penaltyPerCard: 1,
      callBonus: 10,
      slideUnder: true,
      jokers: true,
      autoCall: true,
      sameDeal: true,
      maxHands: 3,
      standIn: 'expert',
      maxLagMs: 0,
    }),
  )('does not set %s to %s', (key, value) => {
    expect(reasonFor({ rules: { [key]: value } })).toContain(key);
  });

  it('has no chosen seed, handicap or custom pace', () => {
    const paced = { places: [{ kind: 'bot', level: 'hard', paceMs: 0 }] } as const;
    expect(reasonFor({ seeded: true })).toContain('seed');
    expect(reasonFor({ seats: [seatPlan('p0', 12), seatPlan('p1')] })).toContain('handicap');
    expect(reasonFor({ seats: [seatPlan('p0'), paced] })).toContain('pace');
  });

  it('may name the usual pile size for a seat, and may have partners', () => {
    expect(reasonFor({ seats: [seatPlan('p0', 13), seatPlan('p1+q1')] })).toBeNull();
  });

  it('stays unrated once a hand was dealt with a handicap', () => {
    const scene = givenBetweenHands().when(
      host.setsSeat(0, seatPlan('p0', 15)),
      host.setsSeat(0, seatPlan('p0')),
    );
    expect(unratedReason(scene.state)).toBeNull();
    scene
      .when(host.setsSeat(0, seatPlan('p0', 15)), host.starts(), clock.runs(480_000))
      .when(host.setsSeat(0, seatPlan('p0')))
      .expect('SeatsChanged');
    expect(unratedReason(scene.state)).toContain('handicap');
  });
});
