import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Dice } from '../../../../test/domain/dice.js';
import { type Client, Network } from '../../../../test/domain/network.js';
import { given, HOST, type Position } from '../../../../test/domain/scene.js';

const NEAR = 0;
const FAR = 1;
const TURN = { type: 'turn' } as const;
const PLAY = { type: 'play', card: '5H' } as const;

/** Seat 0 is on a round trip of 20 ms, and seat 1 on one of 200 ms. */
function table(position: Position, jitter?: () => number) {
  const network = new Network(given(position).state);
  return { network, near: network.connect('p0', 20, jitter), far: network.connect('p1', 200, jitter) };
}

interface Race {
  /** How long each seat takes to act, from seeing the 4H land. */
  reactions: [number, number];
  maxLagMs?: number;
  jitter?: () => number;
  claims?: Client['claim'][];
}

function race({ reactions, maxLagMs, jitter, claims = [] }: Race) {
  const seats = [{ waste: '5H' }, { waste: '5H' }, { waste: '4H' }];
  const { network, near, far } = table({ rules: { maxLagMs }, foundations: ['3H'], seats }, jitter);
  for (const [seat, client] of [near, far].entries()) {
    client.claim = claims[seat] ?? client.claim;
    client.onEvent = (event) => {
      if (event.type === 'CardPlayed' && event.card === '4H')
        client.sends(PLAY, network.now + reactions[seat]);
    };
  }
  network.connect('p2', 20).sends({ type: 'play', card: '4H' }, 1000);
  const [, won, lost] = network.runUntil(5000).log;
  if (won.type !== 'CardPlayed' || lost.type !== 'RaceLost') throw new Error('There was no race');
  return { winner: won.seat, marginMs: lost.marginMs, won, lost };
}

describe('a race between round trips of 20 and 200 ms', () => {
  it.each([
    ['sends', undefined],
    ['omits', () => undefined],
  ])('goes to whoever acts 30 ms sooner, when each %s `at`', (_, claim) => {
    const claims = claim && [claim, claim];
    expect(race({ reactions: [400, 430], claims })).toMatchObject({ winner: NEAR, marginMs: 30 });
    expect(race({ reactions: [430, 400], claims })).toMatchObject({ winner: FAR, marginMs: 30 });
  });

  it('does so 200 times of 200 with jitter, and with maxLagMs 0 always goes to the near player', () => {
    const dice = new Dice(1);
    const jitter = () => dice.below(8);
    for (let round = 0; round < 200; round++) {
      const sooner = round % 2;
      const reaction = 150 + dice.below(600);
      const reactions: Race['reactions'] = [reaction + 30, reaction + 30];
      reactions[sooner] = reaction;
      expect(race({ reactions, jitter }).winner).toBe(sooner);
      expect(race({ reactions, jitter, maxLagMs: 0 }).winner).toBe(NEAR);
    }
  });

  it('makes up for no more than maxLagMs', () => {
    expect(race({ reactions: [450, 400], maxLagMs: 100 })).toMatchObject({ winner: NEAR, marginMs: 50 });
  });

  it('keeps what a dispute needs', () => {
    const { won, lost } = race({ reactions: [430, 400] });
    expect(won).toMatchObject({ claimedAt: 1600, actedAt: 1600, receivedAt: 1800, at: 1810 });
    expect([won, lost]).toMatchObject([
      { rttMs: 200, allowanceMs: 210 },
      { rttMs: 20, allowanceMs: 30, claimedAt: 1630, receivedAt: 1650, at: 1840 },
    ]);
  });

  it.each([NEAR, FAR])('gives seat %d, lying about `at`, only the 10 ms margin of its allowance', (liar) => {
    const winnerWhenSlowerBy = (ms: number) =>
      race({
        reactions: liar === NEAR ? [400 + ms, 400] : [400, 400 + ms],
        claims: [NEAR, FAR].map((seat) => (at) => (seat === liar ? 0 : at)),
      }).winner;
    expect([winnerWhenSlowerBy(9), winnerWhenSlowerBy(11)]).toEqual([liar, 1 - liar]);
  });
});

describe('the shared delay', () => {
  it('shows near and far players their own move after the same wait', () => {
    const { network, near, far } = table({});
    const seenAt: number[] = [];
    for (const [seat, client] of [near, far].entries()) {
      client.sends(TURN, 1000);
      client.onEvent = (event) => {
        if ('seat' in event && event.seat === seat) seenAt.push(network.now);
      };
    }
    network.runUntil(2000);
    expect(seenAt).toEqual([1210, 1210]);
  });

  it('is the largest allowance among present players, and ignores watchers', () => {
    const { network } = table({});
    network.connect('watcher', 240);
    expect(network.referee.delayMs).toBe(210);
    network.notify({ type: 'depart', playerId: 'p1', reason: 'dropped' }, 1000);
    expect(network.runUntil(2000).referee.delayMs).toBe(30);
  });
});

describe('a card in motion', () => {
  const position = { foundations: ['4H'], seats: [{ nertz: '-' }, { nertz: '9C 5H' }] };

  // A player who acts at 1000 on the timeline that they see does so half a round trip later on the server's.
  function callAt1000(playedAt: number) {
    const { network, near, far } = table(position);
    near.sends({ type: 'call' }, 1000 + 10);
    far.sends(PLAY, playedAt + 100);
    return network.runUntil(2000);
  }

  it("scores when played before a rival's call, though received after it", () => {
    expect(callAt1000(999).log).toMatchObject([
      { type: 'CardPlayed', receivedAt: 1199 },
      { type: 'NertzCalled', receivedAt: 1020 },
      { type: 'HandEnded', scores: [{}, { played: 1, left: 1 }] },
    ]);
  });

  it('is too late when played after the call', () => {
    const { log, answers } = callAt1000(1001);
    expect(log).toMatchObject([{}, { type: 'HandEnded', scores: [{}, { played: 0, left: 2 }] }]);
    expect(answers[1].refusal).toMatchObject({ code: 'too_late', marginMs: 1 });
  });

  it.each([
    [999, ['CardPlayed']],
    [1001, ['StocksReset', 'CardPlayed']],
  ])('played at %d with an idle reset due at 1000, gives %j', (playedAt, types) => {
    const { network, far } = table({ ...position, rules: { idleResetMs: 1000 } });
    far.sends(PLAY, playedAt + 100);
    expect(network.runUntil(1900).log.map(({ type }) => type)).toEqual(types);
  });

  it("is not overtaken by the host's pause", () => {
    const { network, far } = table(position);
    network.notify({ type: 'host', by: HOST, control: { type: 'pause' } }, 1000);
    far.sends(PLAY, 999 + 100);
    expect(network.runUntil(2000).log).toMatchObject([{ type: 'CardPlayed' }, { type: 'MatchPaused' }]);
  });

  it("is not overtaken by its player's own drop", () => {
    const { network, far } = table(position);
    far.sends(PLAY, 1000);
    network.at(1101, () => far.drop());
    expect(network.runUntil(2000).log).toMatchObject([{ type: 'CardPlayed' }, { type: 'PlayerLeft' }]);
  });

  it('cannot jump the countdown, however late it arrives', () => {
    const { network, far } = table({ ...position, rules: { countdownMs: 1000 } });
    far.sends(PLAY, 999 + 100);
    expect(network.runUntil(2000).answers).toMatchObject([
      { receivedAt: 1199, refusal: { code: 'not_playing' } },
    ]);
  });
});

describe('links that slow, recover, lie and drop', () => {
  it("never reorder one player's commands, or hold any command longer than maxLagMs", () => {
    const holds = fc.property(
      fc.noBias(fc.integer()),
      fc.constantFrom(0, 100, 250, 500),
      (seed, maxLagMs) => {
        const dice = new Dice(seed);
        const network = new Network(given({ rules: { maxLagMs }, players: 'p0 p1 p2+q2' }).state);
        const anyRtt = () => dice.pick([2, 20, 200, 600, 3000]);
        const clients = ['p0', 'p1', 'p2', 'q2'].map((id) =>
          network.connect(id, anyRtt(), () => dice.below(40)),
        );
        clients[1].claim = (at) => dice.pick([undefined, 0, at - dice.below(500), at + 1e6]);
        for (const client of clients) {
          for (let count = 0; count < 60; count++) client.sends(TURN, 1000 + dice.below(20_000));
          for (let count = 0; count < 4; count++)
            network.at(dice.below(20_000), () => (client.rttMs = anyRtt()));
          for (let time = 0; time < 20_000; time += 500) network.at(time, () => client.probe());
        }
        network.at(dice.below(20_000), () => clients[3].drop());
        const { answers, log, referee } = network.runUntil(30_000);

        for (const { playerId } of clients) {
          const ids = answers.map(({ id }) => id).filter((id) => id.startsWith(playerId));
          const length = playerId === 'q2' ? ids.length : 60;
          expect(ids).toEqual(Array.from({ length }, (_, index) => `${playerId}:${index + 1}`));
        }
        expect(referee.queued).toBe(0);
        expect(
          answers.filter(({ refusal, ranAt, receivedAt }) => refusal ?? ranAt - receivedAt > maxLagMs),
        ).toEqual([]);
        const stamps = log.map(({ actedAt }) => actedAt);
        expect(stamps).toEqual(stamps.toSorted((a, b) => a - b));
        const gains = log.flatMap((event) =>
          'receivedAt' in event ? [event.receivedAt - event.actedAt] : [],
        );
        expect(gains.filter((gain) => gain < 0 || gain > maxLagMs)).toEqual([]);
      },
    );
    fc.assert(holds, { seed: 1, numRuns: 60 });
  });
});
