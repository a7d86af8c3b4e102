import { describe, expect, it } from '@jest/globals';
import {
  estimate,
  type Experiment,
  playOut,
  playRound,
  rollOut,
  type Round,
  simulate,
  type StrategyInput,
} from '@nertz/bots';
import { fold, type MatchEvent, type State } from '@nertz/domain';
import { given, givenBetweenHands, givenLobby, host, seat } from '../domain/scene.js';

describe('playOut', () => {
  it('writes a whole log, from a lobby of humans to the end of the match', () => {
    const lobby = givenLobby('p0+q0 p1', { rules: { targetScore: 25 } });
    const log: MatchEvent[] = [...lobby.events];
    const end = playOut(lobby.state, { seed: 'a', onRuling: ({ events }) => log.push(...events) });
    expect(end.view).toMatchObject({ status: 'finished', endReason: 'target' });
    expect(fold(log)).toEqual(end);
  });

  it('stops after one hand, though bots would be dealt the next at once', () => {
    const { view } = playOut(givenLobby('hard hard').state, { seed: 'a', until: 'hand' });
    expect(view).toMatchObject({ status: 'between', hand: 1, result: { hand: 1 } });
    expect(playOut(givenBetweenHands().state, { seed: 'a', until: 'hand' }).view.result?.hand).toBe(2);
  });

  it('returns where play can go no further', () => {
    const playerAt = () => ({ rttMs: 50 });
    expect(playOut(givenLobby('p0 open').state, { seed: 'a', playerAt }).view.status).toBe('lobby');
  });
});

describe('rollOut', () => {
  it('plays on from the middle of a hand, the same for the same seed', () => {
    const states: State[] = [];
    playOut(givenLobby('p0 p1 p2').state, {
      seed: 'a',
      until: 'hand',
      onRuling: ({ state }) => states.push(state),
    });
    const points = (seed: string) =>
      rollOut(states[60], { seed })
        .map((score) => score.points)
        .join();
    expect(points('b')).toBe(points('b'));
    expect(new Set(['b', 'c', 'd', 'e'].map(points)).size).toBeGreaterThan(1);
  });

  it.each([
    ['a pause', host.pauses()],
    ['a player who left', seat(0).leaves()],
    ['a player who resigned', seat(0).resigns()],
  ])('plays through %s', (_name, step) => {
    const scene = given({
      seats: [
        { nertz: '2S AS', played: 3 },
        { nertz: '5C 5D', stock: '-' },
      ],
    }).when(step);
    expect(rollOut(scene.state, { seed: 'a' })[0]).toMatchObject({ played: 5, left: 0 });
  });
});

describe('an experiment', () => {
  const link = { jitterMs: 20, spikeRate: 0.01, spikeMs: 100 };
  const entrants = [20, 20, 200, 200].map((rttMs) => ({ rttMs, ...link }));
  const experiment: Experiment = { entrants, game: 'hand', seed: 'a' };

  it('is reproducible from its seed', () => {
    expect(playRound(experiment, 0)).toEqual(playRound(experiment, 0));
    expect(playRound(experiment, 0)).not.toEqual(playRound({ ...experiment, seed: 'b' }, 0));
  });

  it('gives each entrant each layout of the same deal', () => {
    const firstCards: string[][] = [[], [], []];
    const spies = firstCards.map((cards) => ({
      strategy: ({ view, seat: own, memory }: StrategyInput) => {
        if (!memory.seen) cards.push(view.seats[own].work.join());
        memory.seen = true;
        return null;
      },
    }));
    playRound({ entrants: spies, game: 'hand', seed: 'a' }, 0);
    expect(new Set(firstCards[0]).size).toBe(3);
    for (const cards of firstCards) expect(cards.toSorted()).toEqual(firstCards[0].toSorted());
  });

  it('credits handicaps, wins, calls and races to the right entrant', () => {
    const report = simulate({ entrants: [{}, { nertzPileSize: 1 }, {}], game: 'hand', seed: 'a' }, 29);
    const total = (measure: (entrant: (typeof report.entrants)[0]) => number) =>
      report.entrants.reduce((sum, entrant) => sum + measure(entrant), 0);
    expect(report).toMatchObject({ games: 30, hands: 30 });
    expect(report.entrants[1].winShare.mean).toBeGreaterThan(0.8);
    expect(report.entrants[1].callShare).toBeGreaterThan(0.8);
    expect(total(({ winShare }) => winShare.mean)).toBeCloseTo(1);
    expect(total(({ leadPerHand }) => leadPerHand.mean)).toBeCloseTo(0);
    expect(total(({ racesWon }) => racesWon)).toBe(report.races.count);
    expect(total(({ racesLost }) => racesLost)).toBe(report.races.count);
  });

  it('shows that making up for lag gives races to whoever acted first', () => {
    const upsets = (maxLagMs: number) => {
      const { races } = simulate({ ...experiment, rules: { maxLagMs } }, 60);
      return 1 - races.wonByFirst / races.count;
    };
    expect(upsets(250)).toBeLessThan(0.04);
    expect(upsets(0)).toBeGreaterThan(0.1);
  });

  it("gives Student's interval over rounds", () => {
    const rounds = [2, 4, 6, 8].map((blocked) => ({ blocked, hands: 2 }) as Round);
    const { mean, margin } = estimate(
      rounds,
      (round) => round.blocked,
      (round) => round.hands,
    );
    // The shares are 1, 2, 3 and 4, with a standard deviation of 1.291.
    expect(mean).toBe(2.5);
    expect(margin).toBeCloseTo((3.18 * 1.291) / 2);
    expect(
      estimate(
        rounds.slice(0, 1),
        () => 1,
        () => 1,
      ).margin,
    ).toBeNull();
  });
});
