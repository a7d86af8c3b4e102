import { expect, it } from '@jest/globals';
import { audit } from './audit.js';

const logOf = (...ids: string[]) =>
  [...ids.map((commandId) => ({ type: 'StockTurned', commandId })), { type: 'MatchEnded' }].map(
    (event, index) => ({ ...event, seq: index + 1 }),
  );
const turn = (id: string, ack?: object) => ({ id, type: 'turn', ack });
const ok = (seq: number) => ({ ok: true, seq });

it('passes a log that bears out every answer', () => {
  const sent = [turn('a', ok(1)), turn('b', { ok: false, code: 'not_playing' }), turn('c'), turn('d')];
  expect(audit(logOf('a', 'c'), [sent])).toEqual([]);
});

it.each([
  ['is lost', logOf(), [turn('a', ok(1))]],
  ['applied twice', logOf('a', 'a'), [turn('a', ok(1))]],
  ['after a later command', logOf('b', 'a'), [turn('a'), turn('b')]],
  ['is logged as 2', logOf('x', 'a'), [turn('a', ok(1))]],
  ['yet is logged', logOf('a'), [turn('a', { ok: false, code: 'not_playing' })]],
  ['race_lost, yet', logOf('a'), [turn('a', { ok: false, code: 'race_lost' })]],
  ['seq 2 in place 1', logOf('a').slice(1), []],
  ['never ended', logOf('a').slice(0, 1), []],
])('finds "%s"', (words, log, sent) => {
  expect(audit(log, [sent])).toEqual([expect.stringContaining(words)]);
});
