import { afterEach, beforeEach, describe, expect, it, jest } from '@jest/globals';
import { type Choice, type LiveOptions, type LiveTable, playLive, type Strategy } from '@nertz/bots';
import { type Command, type LiveEvent, toLive } from '@nertz/domain';
import { given, givenLobby, givenMatch, host, type Scene, seat, type Step } from '../domain/scene.js';

/** Seats live bots at a scene, on the fake clock. */
class Room {
  readonly sent: { playerId: string; command: Command; at: number; code?: string }[] = [];
  readonly listeners = new Set<(events: readonly LiveEvent[]) => void>();
  outage = false;

  constructor(readonly scene: Scene) {}

  get types() {
    return this.sent.map(({ command }) => command.type);
  }

  run(step: Step, { unheard = false } = {}) {
    const events = this.scene.when({ ...step, at: Date.now() }).events.map(toLive);
    if (events.length > 0) for (const listener of this.listeners) listener(unheard ? [] : events);
    return this.scene.refusals[0]?.code;
  }

  play(playerId: string, options: Partial<LiveOptions> = {}, standIn = false) {
    const { scene, listeners } = this;
    const table: LiveTable = {
      get view() {
        return scene.view;
      },
      now: () => Date.now(),
      send: async (command) => {
        const code = this.outage ? 'unavailable' : this.run({ playerId, standIn, command });
        this.sent.push({ playerId, command, at: Date.now(), code });
        return { ok: code === undefined };
      },
      on: (_name, listener) => {
        listeners.add(listener);
        return () => listeners.delete(listener);
      },
    };
    return playLive(table, { playerId, ...options });
  }
}

const pass = (ms: number) => jest.advanceTimersByTimeAsync(ms);
const KINGS = 'KC | KD | KH | KS';
const stuckSeat = { nertz: '9C 6H', stock: '8C 8D 8H 8S 7C 7D', work: KINGS };

beforeEach(() => void jest.useFakeTimers({ now: 0 }));
afterEach(() => void jest.useRealTimers());

describe('playLive with a policy that takes its time', () => {
  function thinking() {
    const room = new Room(given({ seats: [{ nertz: '9C AH' }, { nertz: 'AS' }] }));
    const answers: ((choice: Choice) => void)[] = [];
    const stopping = new AbortController();
    const asyncPolicy = () => new Promise<Choice>((resolve) => answers.push(resolve));
    void room.play('p0', { asyncPolicy, paceMs: 0, signal: stopping.signal });
    return { room, answers, stopping };
  }

  it('asks for one choice at a time, while the table plays on', async () => {
    const { room, answers } = thinking();
    await pass(10);
    room.run(seat(1).plays('AS'));
    await pass(1000);
    expect(answers).toHaveLength(1);
    answers[0]({ type: 'play', card: 'AH' });
    await pass(10);
    expect(room.sent).toMatchObject([{ command: { type: 'play', card: 'AH' }, code: undefined }]);
    expect(answers).toHaveLength(2);
  });

  it.each(['the hand has ended', 'it has been stopped'])('drops a choice once %s', async (when) => {
    const { room, answers, stopping } = thinking();
    await pass(10);
    if (when === 'it has been stopped') stopping.abort();
    else for (const step of [seat(1).plays('AS'), seat(1).calls()]) room.run(step);
    answers[0]({ type: 'play', card: 'AH' });
    await pass(10);
    expect(room.types).toEqual(stopping.signal.aborted ? [] : ['ready']);
  });
});

describe('playLive', () => {
  it('readies, waits out each countdown, plays the match and cleans up', async () => {
    const room = new Room(givenLobby('p0 p1', { rules: { maxHands: 2, nertzPileSize: 3 } }));
    room.run(seat(0).arrives());
    room.run(seat(1).arrives());
    const playing = [room.play('p0', { level: 'expert' }), room.play('p1', { paceMs: 0 })];
    await jest.runAllTimersAsync();
    await Promise.all(playing);
    expect(room.scene.view).toMatchObject({ status: 'finished', hand: 2 });
    expect(room.types.filter((type) => type === 'ready')).toHaveLength(4);
    expect(room.sent.filter(({ code }) => code !== undefined && code !== 'race_lost')).toEqual([]);
    expect([room.listeners.size, jest.getTimerCount()]).toEqual([0, 0]);
  });

  it('votes after a fruitless pass, rests, and takes a moment to notice a new card', async () => {
    const room = new Room(given({ foundations: ['4H'], seats: [stuckSeat, { nertz: '9D 5H' }] }));
    void room.play('p0');
    await pass(60_000);
    expect(room.types).toEqual(['turn', 'turn', 'vote']);
    expect(jest.getTimerCount()).toBe(0);
    room.run(seat(1).plays('5H'));
    await pass(300);
    expect(room.sent).toHaveLength(3);
    await pass(5000);
    expect(room.sent.map(({ command }) => command)).toContainEqual({ type: 'play', card: '6H' });
  });

  it('can lose a race to a card that it has not noticed yet', async () => {
    const seats = [{ ...stuckSeat, nertz: '9C 5H' }, { nertz: '9D 5H' }];
    const rehearsal = new Room(given({ foundations: ['4H'], seats }));
    void rehearsal.play('p0');
    await jest.advanceTimersToNextTimerAsync();
    jest.useFakeTimers({ now: 0 });
    const room = new Room(given({ foundations: ['4H'], seats }));
    void room.play('p0');
    await pass(rehearsal.sent[0].at - 100);
    room.run(seat(1).plays('5H'));
    await pass(20_000);
    expect(room.sent.flatMap(({ code }) => code ?? [])).toEqual(['race_lost']);
  });

  it('keeps still during a pause and the countdown after it', async () => {
    const room = new Room(givenMatch('p0 p1', { rules: { countdownMs: 3000 } }));
    void room.play('p0', { paceMs: 0 });
    room.run(host.pauses());
    await pass(10_000);
    room.run(host.resumes());
    await pass(3000);
    expect(room.sent[0]).toMatchObject({ at: 13_000, code: undefined });
  });

  it('stands in from the middle of a hand, and never says ready', async () => {
    const room = new Room(given({ seats: [{ nertz: 'AS', waste: '9D 4C', work: KINGS }] }));
    room.run(seat(0).leaves());
    void room.play('p0', { level: 'medium' }, true);
    await pass(60_000);
    expect(room.types).toEqual(['play', 'call']);
  });

  it('wakes when the view jumps without events', async () => {
    const room = new Room(given({ foundations: ['4H'], seats: [stuckSeat, { nertz: '9D 5H' }] }));
    void room.play('p0');
    await pass(60_000);
    room.run(seat(1).plays('5H'), { unheard: true });
    await pass(5000);
    expect(room.sent[3].command).toEqual({ type: 'play', card: '6H' });
  });

  it('backs off while it is refused, and recovers', async () => {
    const room = new Room(given({ seats: [{ nertz: 'AS', work: KINGS }] }));
    room.outage = true;
    void room.play('p0', { paceMs: 0 });
    await pass(60_000);
    expect(room.sent.length).toBeLessThan(20);
    room.outage = false;
    await pass(6000);
    expect(room.scene.view.result?.caller).toBe(0);
  });

  it('stops when the signal aborts, or has aborted', async () => {
    const room = new Room(given());
    const controller = new AbortController();
    const playing = room.play('p0', { signal: controller.signal });
    controller.abort();
    await Promise.all([playing, room.play('p0', { signal: controller.signal })]);
    expect([room.sent.length, room.listeners.size, jest.getTimerCount()]).toEqual([0, 0, 0]);
  });
});

describe("a user's strategy", () => {
  it.each<[string, (input: Parameters<Strategy>[0]) => unknown]>([
    [
      'threw in hand 1, at seat 0: RangeError: no idea',
      () => {
        throw new RangeError('no idea');
      },
    ],
    ['threw in hand 1, at seat 0: TypeError', ({ view }) => (view.seats[0].work[0] as string[]).pop()],
    ['cannot be async', () => Promise.reject(new Error('late'))],
    ['returned "turn" in hand 1, at seat 0. Return null, or a play', () => 'turn'],
    ['"card" must be a card', () => ({ type: 'play', card: 'ace' })],
    ['"pile" must be a whole number', () => ({ type: 'move', card: '6H' })],
    ['"foundation" must be a whole number', () => ({ type: 'play', card: '6H', foundation: -1 })],
    ['No foundation takes 6H', () => ({ type: 'play', card: '6H' })],
    ['The Nertz pile is not empty', () => ({ type: 'call' })],
  ])('fails with: %s', async (message, strategy) => {
    const room = new Room(given({ seats: [stuckSeat] }));
    const failure = room.play('p0', { strategy: strategy as Strategy }).catch((error: unknown) => error);
    await pass(5000);
    expect(await failure).toMatchObject({ name: 'StrategyError', message: expect.stringContaining(message) });
    expect([room.sent.length, room.listeners.size]).toEqual([0, 0]);
  });

  it('sends a command without the keys that a server would refuse', async () => {
    const room = new Room(given({ seats: [{ ...stuckSeat, nertz: '9C AH' }] }));
    void room.play('p0', { strategy: ({ legalMoves }) => ({ ...legalMoves[0], score: 3 }) });
    await pass(5000);
    expect(room.sent[0].command).toEqual({ type: 'play', card: 'AH' });
  });

  it('is given its notes and the cards that have shown, and is not left turning for ever', async () => {
    const room = new Room(given({ seats: [stuckSeat] }));
    const seen: unknown[] = [];
    const strategy: Strategy = ({ memory, knownStocks, legalMoves }) => {
      memory.looks = Number(memory.looks ?? 0) + 1;
      seen.push([memory.looks, knownStocks[0]]);
      return legalMoves[0];
    };
    void room.play('p0', { strategy });
    await pass(60_000);
    expect(seen[2]).toEqual([3, [null, null, '8S', null, null, '8C']]);
    expect(room.types).toEqual(['turn', 'turn', 'vote']);
  });
});
