import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { BotTurns } from './bot-turns.js';

const tableOf = (hostId: string, ...bots: (string | null)[]) => ({
  view: { hostId, seats: bots.map((bot) => ({ players: [{ bot }] })) },
});

let turns: BotTurns, owed: number, acting: { hostId: string; answer: () => void }[];

beforeEach(() => {
  jest.useFakeTimers();
  owed = 0;
  acting = [];
  turns = new BotTurns({ exceeds: async (most) => owed > most });
});
afterEach(() => void jest.useRealTimers());

/** Bots that each send one command, which stays unanswered. */
async function act(count: number, table: ReturnType<typeof tableOf>, paceMs: number | null) {
  const send = () => new Promise((answer) => acting.push({ hostId: table.view.hostId, answer }));
  for (let bot = 0; bot < count; bot++) void turns.playing(table, paceMs, (inTurn) => inTurn(send));
  await jest.advanceTimersByTimeAsync(0);
}

const hosts = () => acting.splice(0).map(({ hostId }) => hostId);

it('lets bots that play people act at once, while bots alone take turns host by host', async () => {
  await act(400, tableOf('visitor', 'hard', 'hard'), 0);
  const first = acting.splice(0);
  expect(first).toHaveLength(16);
  await act(3, tableOf('ada', null, 'easy'), null);
  expect(hosts()).toEqual(['ada', 'ada', 'ada']);
  await act(2, tableOf('bo', 'easy', 'easy'), null);
  for (const { answer } of first.slice(0, 4)) answer();
  await jest.advanceTimersByTimeAsync(0);
  expect(hosts()).toEqual(['visitor', 'bo', 'visitor', 'bo']);
});

it.each([
  ['faster than a person', 40, 0, 16],
  ['more than one host needs', 100, 1100, 64 + 16],
])('gains a host nothing by sitting with bots that are %s', async (_name, count, paceMs, atOnce) => {
  await act(count, tableOf('visitor', null, 'hard'), paceMs);
  expect(acting).toHaveLength(atOnce);
});

it('goes on without the commands that a frozen gateway never answers', async () => {
  await act(20, tableOf('visitor', 'hard', 'hard'), 0);
  await jest.advanceTimersByTimeAsync(250);
  expect(acting).toHaveLength(20);
});

it('holds bots alone, and no others, for as long as owed work is behind', async () => {
  owed = 101;
  await act(1, tableOf('visitor', 'hard', 'hard'), 0);
  hosts();
  await act(5, tableOf('visitor', 'hard', 'hard'), 0);
  await act(1, tableOf('ada', null, 'hard'), 0);
  await jest.advanceTimersByTimeAsync(10_000);
  expect(hosts()).toEqual(['ada']);
  owed = 0;
  await jest.advanceTimersByTimeAsync(500);
  expect(hosts()).toHaveLength(5);
});

it('holds fast bots that play people too, once owed work is far behind', async () => {
  owed = 1001;
  await act(1, tableOf('visitor', null, 'hard'), 0);
  hosts();
  await act(5, tableOf('visitor', null, 'hard'), 0);
  await act(1, tableOf('ada', null, 'hard'), null);
  expect(hosts()).toEqual(['ada']);
});
