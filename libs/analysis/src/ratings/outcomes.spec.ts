import { describe, expect, it } from '@jest/globals';
import { ABANDON_AFTER_MS, decide, evolve, fold, GRACE_MS, resultsOf } from '@nertz/domain';
import { outcomesOf } from '../../../../test/analysis/outcomes.js';
import { scripted } from '../../../../test/analysis/script.js';
import {
  clock,
  controlsOf,
  givenLobby,
  host,
  player,
  seat,
  seatPlan,
  server,
  standIn,
  type Step,
} from '../../../../test/domain/scene.js';
import { stakesOf } from './stakes.js';

/** The first hand gives seat 0 one point if it plays, and leaves seats 1 and 2 at -2 and -4. */
const deal = [{ nertz: 'AH' }, { nertz: '9C' }, { nertz: '9C 9D' }];
const winsHand = (who = seat(0), rival = seat(1)) => [rival.turns(), who.plays('AH'), who.calls()];
const times = (count: number, ...steps: Step[]) => Array.from({ length: count }, () => steps).flat();
const [p0, p1] = [controlsOf('p0'), controlsOf('p1')];
const LAPSE = clock.runs(ABANDON_AFTER_MS);

const GAINS = { unratedReason: null, change: { asymmetricMatch: (change) => change > 0 } };
const LOSES = { change: { asymmetricMatch: (change) => change < 0 } };
const UNTOUCHED = { rank: null, change: null };
const gainsNothing = (words: string) => ({ change: 0, unratedReason: expect.stringContaining(words) });

const stateAfter = (plan: Parameters<typeof scripted>[0], ...steps: Step[]) =>
  fold(scripted({ players: 'p0 p1 hard', deal, ...plan }, ...steps));

/** A match that is still going when its steps run out ends there as if by its target, which a rated one sets far off. */
function finish(state) {
  const { view, at, record } = state;
  if (record.endedAt !== null) return state;
  const ended = {
    type: 'MatchEnded',
    reason: 'target',
    winners: [],
    totals: view.seats.map(({ total }) => total),
  };
  return evolve(state, { ...ended, seq: view.seq + 1, at, actedAt: at, seed: record.seed });
}

const outcomes = (plan: Parameters<typeof scripted>[0], ...steps: Step[]) =>
  outcomesOf(finish(stateAfter(plan, ...steps)));

describe('a match that is played out', () => {
  it('has no results until it is over', () => {
    expect(resultsOf(stateAfter({}, ...winsHand()))).toEqual([]);
  });

  it('ranks seats by their totals, partners as one, and gives a house bot no row', () => {
    expect(outcomes({ players: 'p0+q0 p1 hard' }, ...winsHand())).toEqual({
      p0: expect.objectContaining({ seat: 0, total: 1, lead: 4, rank: 1, outcome: 'won', ...GAINS }),
      q0: expect.objectContaining({ rank: 1, outcome: 'won', aheadOf: ['hard', 'p1'], behind: [], ...GAINS }),
      p1: expect.objectContaining({
        total: -2,
        lead: -0.5,
        rank: 2,
        outcome: 'lost',
        aheadOf: ['hard'],
        behind: ['p0', 'q0'],
      }),
    });
  });

  it('lets tied seats both win', () => {
    const tied = { players: 'p0 p1', deal: [{ nertz: 'AH' }, { nertz: 'AD' }] };
    const { p0: one, p1: other } = outcomes(tied, seat(1).plays('AD'), seat(0).plays('AH'), seat(0).calls());
    expect([one, other]).toMatchObject(times(2, { rank: 1, outcome: 'won', lead: 0 }));
  });

  it('gives its outcomes but no rating under house rules', () => {
    expect(outcomes({ rules: { jokers: true } }, ...winsHand()).p0).toMatchObject({
      outcome: 'won',
      change: null,
      unratedReason: expect.stringContaining('jokers'),
    });
  });
});

describe('giving up', () => {
  it('puts a player last though the seat wins, and not their partner', () => {
    const steps = [seat(0).turns(), seat(0).resigns(), ...winsHand(player('q0'))];
    expect(outcomes({ players: 'p0+q0 p1 hard' }, ...steps)).toMatchObject({
      p0: { outcome: 'gave_up', rank: 3, ...LOSES },
      q0: { outcome: 'won' },
    });
  });

  it("pays nothing for a partner's resignation", () => {
    const steps = [player('q1').resigns(), ...winsHand()];
    expect(outcomes({ players: 'p0 p1+q1' }, ...steps).p1).toMatchObject({ outcome: 'lost', ...LOSES });
  });

  it('is leaving most moves to a stand-in, but not half', () => {
    const away = [seat(0).leaves(), ...winsHand(standIn(0))];
    expect(outcomes({}, ...away)).toMatchObject({
      p0: { outcome: 'gave_up' },
      p1: { outcome: 'won', rank: 1, ...GAINS },
    });
    expect(outcomes({}, seat(0).turns(), ...away).p0.outcome).toBe('won');
  });

  it('is abandoning a match, unless a reload began the absence', () => {
    expect(outcomes({}, ...winsHand(), seat(0).leaves(), server.reloads(), LAPSE)).toMatchObject({
      p0: { outcome: 'gave_up', ...LOSES },
      p1: { outcome: 'void', ...UNTOUCHED, unratedReason: 'The match was abandoned.' },
    });
  });

  it('pays nobody in the first hand, as when spare accounts resign or end it', () => {
    const resigned = [seat(0).turns(), seat(1).resigns(), seat(2).resigns()];
    for (const ender of [host, p1]) {
      expect(
        outcomes({ players: 'p0 p1 p2', hostId: ender.ends().notice.by }, ...resigned, ender.ends()),
      ).toMatchObject({
        p0: { outcome: 'void', ...UNTOUCHED, unratedReason: 'No hand was finished.' },
        p1: { outcome: 'gave_up', ...LOSES },
      });
    }
  });
});

describe('a seated host', () => {
  it('who ends the match while ahead has given up, and so has their partner', () => {
    expect(outcomes({ players: 'p0+q0 p1 hard', hostId: 'p0' }, ...winsHand(), p0.ends())).toMatchObject({
      p0: { outcome: 'gave_up', rank: 3, ...LOSES },
      q0: { outcome: 'gave_up', ...LOSES },
      p1: { outcome: 'won', rank: 1, ...GAINS },
    });
  });

  it('who lets their pause lapse has given up, and those who left during it have not', () => {
    const lapse = [p1.pauses(), seat(0).leaves(), server.reloads(), LAPSE];
    expect(outcomes({ players: 'p0 p1', hostId: 'p1' }, ...winsHand(), ...lapse)).toMatchObject({
      p0: { outcome: 'void', ...UNTOUCHED },
      p1: { outcome: 'gave_up', ...LOSES },
    });
  });

  it('may call it off before anyone has moved', () => {
    expect(outcomes({ hostId: 'p0' }, p0.ends()).p0).toMatchObject({
      change: null,
      unratedReason: 'No player made a move.',
    });
  });

  it('loses to a bot that was ahead when they swapped it out', () => {
    const steps = [...winsHand(player('bot-1')), p1.setsSeat(0, seatPlan('easy'))];
    expect(outcomes({ players: 'expert p1', hostId: 'p1' }, ...steps).p1).toMatchObject(LOSES);
  });

  it("cannot take over the leader's seat", () => {
    const swap = [
      seat(1).drops(),
      p1.setsSeat(1, seatPlan('easy')),
      p1.setsSeat(0, seatPlan('p1')),
      seat(1).arrives(),
    ];
    expect(
      outcomes(
        { players: 'expert p1 p2', hostId: 'p1' },
        seat(2).turns(),
        ...winsHand(player('bot-1')),
        ...swap,
      ).p1,
    ).toMatchObject({
      seat: 1,
      outcome: 'gave_up',
      ...LOSES,
    });
  });
});

describe('a loss cannot be dodged', () => {
  const trailing = { players: 'p0 p1', hostId: 'p1' };

  it('by a host who makes the match unrated', () => {
    const handicap = p1.setsSeat(1, seatPlan('p1', 14));
    for (const then of [[handicap], [seat(1).resigns(), handicap]]) {
      expect(outcomes(trailing, ...winsHand(), ...then)).toMatchObject({
        p0: { change: null, unratedReason: 'A seat has a handicap.' },
        p1: LOSES,
      });
    }
    expect(
      outcomes({ players: 'p0 p1', hostId: 'p0' }, ...winsHand(), p0.setsSeat(1, seatPlan('p1', 5))),
    ).toMatchObject({
      p0: gainsNothing('handicap'),
      p1: { change: null },
    });
    expect(outcomes(trailing, ...winsHand(), handicap, p1.setsSeat(1, seatPlan('p1'))).p0).toMatchObject(
      GAINS,
    );
  });

  it('by a host who leaves during their own pause, and then ends it', () => {
    const steps = [seat(0).turns(), p0.pauses(), seat(0).leaves(), p0.resumes(), LAPSE];
    expect(outcomes({ players: 'p0 hard', hostId: 'p0' }, ...steps).p0).toMatchObject({
      outcome: 'gave_up',
      ...LOSES,
    });
  });

  it('by having a spare host swap out the bot that leads', () => {
    const steps = [...winsHand(player('bot-1')), host.setsSeat(0, seatPlan('easy')), host.ends()];
    expect(outcomes({ players: 'hard p1' }, ...steps).p1).toMatchObject(LOSES);
  });
});

describe('nothing is gained', () => {
  it('beside a house bot', () => {
    expect(outcomes({ players: 'p0+expert p1' }, ...winsHand()).p0).toMatchObject(gainsNothing('partner'));
  });

  it('by beating a bot or a player who came late', () => {
    const led = [...winsHand(seat(0), player('bot-1'))];
    const swaps = [
      [host.setsSeat(1, seatPlan('expert'))],
      [host.setsSeat(1, seatPlan('late')), player('late').arrives()],
    ];
    for (const swap of swaps)
      expect(outcomes({ players: 'p0 easy' }, ...led, ...swap, host.starts()).p0.change).toBe(0);
  });

  it('by coming back to a place at which a bot has played', () => {
    const plan = {
      rules: { idleResetMs: 1000 },
      deal: [{ nertz: 'AH' }, { nertz: '9C' }, { nertz: '9C 9D' }],
    };
    const away = [
      seat(0).drops(),
      host.setsSeat(0, seatPlan('expert')),
      host.starts(),
      seat(1).turns(),
      clock.runs(5000),
    ];
    const back = [host.setsSeat(0, seatPlan('p0')), seat(0).arrives()];
    expect(outcomes(plan, ...winsHand(), ...away, ...back).p0).toMatchObject({
      unratedReason: expect.stringContaining('Somebody else'),
    });
  });
});

describe('a match that is ended early', () => {
  it.each([
    ['by a host without a place', [host.ends()]],
    ['by agreement', [seat(0).agrees(), seat(1).agrees()]],
  ])('%s keeps its totals, and beating a house bot counts for nothing', (_how, ending) => {
    const early = outcomes({}, ...winsHand(), ...ending);
    const withoutBot = outcomes({ players: 'p0 p1' }, ...winsHand());
    expect(early).toMatchObject({
      p0: { outcome: 'won', change: withoutBot.p0.change },
      p1: { outcome: 'lost', rank: 2, change: withoutBot.p1.change },
    });
    expect(outcomes({}, seat(0).turns(), ...ending).p0).toMatchObject({ outcome: 'void', ...UNTOUCHED });
  });

  it('says so to a player who had only bots to beat', () => {
    const steps = [...winsHand(seat(0), player('bot-1')), host.ends()];
    expect(outcomes({ players: 'p0 expert' }, ...steps).p0).toMatchObject({
      outcome: 'won',
      ...gainsNothing('ended early'),
    });
  });
});

describe('stopping play', () => {
  const solo = { players: 'p0 expert', hostId: 'p0' };
  const win = winsHand(seat(0), player('bot-1'));

  it.each([
    ['pausing', [p0.pauses(), p0.resumes()]],
    ['dropping out alone', [seat(0).drops(), seat(0).arrives()]],
  ])('more than three times in a hand, by %s, forfeits a gain but not a loss', (_how, stop) => {
    expect(outcomes(solo, ...times(3, ...stop), ...win).p0).toMatchObject(GAINS);
    expect(outcomes(solo, ...times(4, ...stop), ...win).p0).toMatchObject({
      outcome: 'won',
      ...gainsNothing('stopped play'),
    });
    const loss = winsHand(player('bot-1'), seat(0));
    expect(outcomes({ ...solo, players: 'easy p0' }, ...times(4, ...stop), ...loss).p0).toMatchObject(LOSES);
  });

  it("is nobody's fault when the server does it", () => {
    expect(outcomes(solo, ...times(4, server.reloads(), seat(0).arrives()), ...win).p0).toMatchObject(GAINS);
  });

  it('is counted hand by hand', () => {
    const thrice = times(3, p0.pauses(), p0.resumes());
    expect(outcomes(solo, ...thrice, ...win, p0.starts(), ...thrice).p0).toMatchObject(GAINS);
  });

  it('does not pay when a spare account does it as the host', () => {
    const steps = [...times(4, host.pauses(), host.resumes()), ...win];
    expect(outcomes({ players: 'p0 expert' }, ...steps).p0).toMatchObject(gainsNothing('Play was stopped'));
  });
});

describe('a place that is given away', () => {
  const plan = { players: 'p0 p1', hostId: 'p1' };
  const giveAway = p1.setsSeat(0, seatPlan('easy'));

  it.each([
    ['2 s after a dropped connection', [seat(0).drops(), clock.runs(2000)]],
    ['after a reload', [server.reloads(), seat(1).arrives()]],
    [
      "after an absence that began in the host's pause",
      [p1.pauses(), seat(0).leaves(), clock.runs(10 * GRACE_MS)],
    ],
  ])('%s leaves the leader in the lead', (_when, away) => {
    expect(outcomes(plan, ...winsHand(), ...away, giveAway)).toMatchObject({
      p0: { outcome: 'removed', rank: 1, total: 1, lead: 3, aheadOf: ['p1'], ...gainsNothing('given away') },
      p1: LOSES,
    });
  });

  it('spares a bystander who then overtakes that seat, but not the host', () => {
    const state = stateAfter(
      { players: 'p0 p1 p2', hostId: 'p1' },
      seat(2).turns(),
      ...winsHand(),
      seat(0).drops(),
      giveAway,
    );
    const seats = state.view.seats.map((each, index) => ({ ...each, total: [0, 20, 20][index] }));
    const { p1: ouster, p2: bystander } = outcomesOf(finish({ ...state, view: { ...state.view, seats } }));
    expect([ouster, bystander]).toMatchObject([
      LOSES,
      { outcome: 'won', change: { asymmetricMatch: (change) => change >= 0 } },
    ]);
  });

  it('while the host keeps a place open was not given up', () => {
    const steps = [p1.setsSeat(2, seatPlan('open')), seat(0).leaves(), giveAway];
    expect(outcomes({ hostId: 'p1' }, ...winsHand(), ...steps).p0.outcome).toBe('removed');
  });

  it('still costs a player who was behind', () => {
    const steps = [...winsHand(), seat(1).drops(), host.setsSeat(1, seatPlan('easy'))];
    expect(outcomes({ players: 'p0 p1' }, ...steps).p1).toMatchObject({
      outcome: 'removed',
      rank: 2,
      ...LOSES,
    });
  });

  it.each([
    ['left', [seat(0).leaves()]],
    ['dropped over two minutes ago', [seat(0).drops(), clock.runs(GRACE_MS)]],
  ])('was given up by a player who %s', (_how, away) => {
    expect(
      outcomes({ ...plan, rules: { idleResetMs: null } }, ...winsHand(), ...away, giveAway).p0.outcome,
    ).toBe('gave_up');
  });
});

describe('a latecomer', () => {
  const offered = [...winsHand(), seat(0).leaves(), host.setsSeat(0, seatPlan('late'))];

  it('gets the outcome, but gains nothing', () => {
    expect(outcomes({}, ...offered, player('late').arrives(), host.starts())).toMatchObject({
      late: { outcome: 'won', ...gainsNothing('missed the first hand') },
      p0: { outcome: 'gave_up', total: 1 },
    });
  });

  it("who takes the host's former seat does not answer for the host", () => {
    const steps = [
      seat(0).leaves(),
      p0.setsSeat(0, seatPlan('late')),
      player('late').arrives(),
      p0.starts(),
      p0.ends(),
    ];
    expect(outcomes({ hostId: 'p0' }, ...winsHand(), ...steps)).toMatchObject({
      p0: { outcome: 'gave_up' },
      late: { outcome: 'won' },
    });
  });

  it('who never comes has no part in the match', () => {
    expect(Object.keys(outcomes({}, ...offered, host.ends()))).toEqual(['p0', 'p1']);
  });
});

it('leaves a player who never came untouched, and pays nobody for beating them', () => {
  const scene = givenLobby('p0 open', { hostId: 'p0', rules: { countdownMs: 0 } });
  scene.when(seat(1).sits(), seat(0).arrives(), p0.starts()).lay({ seats: [{ nertz: 'AH' }] });
  scene.when(seat(0).plays('AH'), seat(0).calls());
  expect(outcomesOf(finish(scene.state))).toMatchObject({
    p0: { outcome: 'won', change: null, unratedReason: 'No rival played the match through.' },
    p1: { outcome: 'no_show', ...UNTOUCHED },
  });
});

describe('a match that somebody else has stalled for two minutes', () => {
  const plan = { players: 'p0 p1 hard', hostId: 'p0' };
  const stalls: [string, Step[]][] = [
    ['a pause', [p0.pauses(), clock.runs(GRACE_MS)]],
    ['many short pauses', [...times(4, p0.pauses(), clock.runs(GRACE_MS / 4), p0.resumes()), p0.pauses()]],
    ['an open place', [p0.setsSeat(2, seatPlan('open')), clock.runs(GRACE_MS)]],
  ];

  it.each(stalls)('by %s can be resigned at no cost, but not by the host', (_how, stall) => {
    expect(outcomes(plan, ...winsHand(), ...stall, seat(1).resigns())).toMatchObject({
      p1: { outcome: 'void', ...UNTOUCHED, unratedReason: expect.stringContaining('stalled') },
    });
    expect(outcomes(plan, ...winsHand(), ...stall, seat(0).resigns()).p0.outcome).toBe('gave_up');
  });

  it('can be walked away from, whatever the host does next', () => {
    const steps = [
      p0.pauses(),
      seat(1).leaves(),
      clock.runs(GRACE_MS),
      p0.resumes(),
      ...winsHand(seat(0), standIn(1)),
    ];
    expect(outcomes({ ...plan, players: 'p0 p1' }, ...steps)).toMatchObject({
      p0: { outcome: 'won', change: 0 },
      p1: { outcome: 'void', ...UNTOUCHED },
    });
  });

  it('by refusing a reset, with no idle timer, can be resigned at no cost', () => {
    const stuck = [seat(0).turns(), seat(1).votes(), clock.runs(GRACE_MS), seat(1).resigns()];
    expect(outcomes({ ...plan, rules: { idleResetMs: null } }, ...stuck).p1.outcome).toBe('void');
  });

  it("by a person who walks away from a user's bot can be resigned by the bot", () => {
    const steps = [seat(0).turns(), seat(0).leaves(), clock.runs(GRACE_MS), player('program').resigns()];
    expect(outcomes({ players: 'p0 program', hostId: 'program' }, ...steps).program).toMatchObject({
      outcome: 'void',
      ...UNTOUCHED,
    });
  });

  it('can be resigned at no cost in the countdown after it, in which the host could pause again', () => {
    const steps = [p0.pauses(), clock.runs(GRACE_MS), p0.resumes(), seat(1).resigns()];
    expect(outcomes({ ...plan, rules: { countdownMs: 3000 } }, ...steps).p1.outcome).toBe('void');
  });

  it('excuses nobody who comes back, or who never asked for a reset', () => {
    const back = [
      p0.pauses(),
      seat(1).leaves(),
      clock.runs(GRACE_MS),
      p0.resumes(),
      seat(1).arrives(),
      ...winsHand(),
    ];
    expect(outcomes(plan, ...back).p1.outcome).toBe('lost');
    expect(
      outcomes({ ...plan, rules: { idleResetMs: null } }, clock.runs(GRACE_MS), seat(1).resigns()).p1.outcome,
    ).toBe('gave_up');
  });

  it('excuses an absence that began in a pause, however short, when the match lapses', () => {
    const steps = [seat(0).turns(), p0.pauses(), seat(1).leaves(), p0.resumes(), seat(0).leaves(), LAPSE];
    expect(outcomes(plan, ...steps)).toMatchObject({ p0: { outcome: 'gave_up' }, p1: { outcome: 'void' } });
  });

  it('costs as much as ever before then, or once play goes on', () => {
    const before = [p0.pauses(), clock.runs(GRACE_MS - 100)];
    const after = [p0.pauses(), clock.runs(GRACE_MS), p1.resumes()];
    for (const steps of [before, after])
      expect(outcomes(plan, ...steps, seat(1).resigns()).p1.outcome).toBe('gave_up');
  });
});

it.each([
  [80, true],
  [250, false],
])('takes cards moved every %d ms to be faster than hands: %s', (gapMs, tooFast) => {
  const shuffling = { deal: [{ work: 'KC | KS | QH | KD' }] };
  const moves = Array.from({ length: 20 }, (_, move) =>
    seat(0).moves('QH', move % 2, { at: gapMs * (move + 1) }),
  );
  const mashing = times(200, seat(1).turns());
  const { p0: mover, p1: turner } = outcomes(shuffling, ...moves, ...mashing);
  expect([mover.tooFast, turner.tooFast]).toEqual([tooFast, false]);
});

describe('the stakes', () => {
  it('are what ending or resigning then costs', () => {
    const state = stateAfter({ hostId: 'p0' }, ...winsHand());
    const known = new Map([['p0', { mu: 30, sigma: 4, rating: 1720 }]]);
    const moment = { at: state.at, actedAt: state.at };
    const ended = outcomesOf(decide(state, p0.ends().notice, moment).state, known).p0;
    const resigned = outcomesOf(
      finish(stateAfter({ hostId: 'p0' }, ...winsHand(), seat(0).resigns())),
      known,
    ).p0;
    expect(stakesOf(state, 'p0', state.at, known)).toMatchObject({
      end: { outcome: 'gave_up', ratingChange: ended.change },
      resign: { outcome: 'gave_up', ratingChange: resigned.change },
    });
    expect(ended.change).toBeLessThan(0);
  });

  it('leave out what the caller cannot do', () => {
    const state = stateAfter({}, seat(0).turns());
    expect(stakesOf(state, 'p1', state.at, new Map())).toMatchObject({
      end: null,
      resign: { outcome: 'gave_up' },
    });
    expect(stakesOf(state, 'stranger', state.at, new Map())).toEqual({ end: null, resign: null });
  });
});
