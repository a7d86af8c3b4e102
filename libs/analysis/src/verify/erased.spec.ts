import { expect, it } from '@jest/globals';
import {
  fold,
  FORMER_PLAYER,
  isHouseBotId,
  type MatchEvent,
  playersOf,
  resultsOf,
  withoutPlayer,
} from '@nertz/domain';
import { amended, replayOf, summarize, summaryRowOf } from '@nertz/protocol';
import fc from 'fast-check';
import { anyMatch, playRandomMatch } from '../../../../test/domain/random-match.js';
import { givenLobby, HOST } from '../../../../test/domain/scene.js';
import { verifyReplay } from './index.js';

const replayFor = (log: readonly MatchEvent[]) => replayOf({ ...summarize(fold(log)), code: 'CODE' }, log);

const withoutBots = (_key: string, value) =>
  isHouseBotId(value?.id ?? value?.playerId ?? '') ? null : value;

function operator(dice, view) {
  if (dice.below(view.status === 'playing' ? 250 : 25) > 0) return undefined;
  const playerId = dice.pick([HOST, ...playersOf(view).flatMap(({ id, bot }) => (id && !bot ? [id] : []))]);
  return dice.pick([
    { type: 'expel', playerId, erased: dice.percent(50) },
    { type: 'rename', playerId, name: `name ${dice.below(9)}` },
    { type: 'amend', details: { visibility: dice.pick(['public', 'unlisted']) } },
    {
      type: 'host',
      by: HOST,
      control: { type: 'edit', changes: { title: `Table ${view.seq}`, tags: ['tag'] } },
    },
    dice.percent(10) ? { type: 'stop' } : undefined,
  ]);
}

it('verifies whatever the operator does, and with the same results once everyone is erased', () => {
  const property = fc.property(anyMatch, (recipe) => {
    const { log, state } = playRandomMatch({ ...recipe, rules: { ...recipe.rules, maxHands: 2 } }, operator);
    expect(verifyReplay(replayFor(log))).toMatchObject({ ok: true, complete: true });
    const { playerIds, formerIds } = summaryRowOf(state);
    const erased = [HOST, ...playerIds, ...formerIds].reduce(
      (events, id) => events.map((event) => withoutPlayer(event, id, HOST)),
      log,
    );
    expect(verifyReplay(replayFor(erased))).toMatchObject({ ok: true, complete: true });
    expect(resultsOf(fold(erased))).toEqual(resultsOf(state));
    const texts = JSON.stringify(erased, withoutBots).match(/"(name|title)":"[^"]*"|"tags":\[".*?\]/g) ?? [];
    expect(texts.filter((text) => !text.includes(FORMER_PLAYER))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.VERIFY_RUNS ?? 12), endOnFailure: true });
});

it('takes an amended summary only if it says that it is amended', () => {
  const scene = givenLobby('p0 p1', { visibility: 'public' });
  const replay = replayFor([...scene.events, ...scene.when({ notice: { type: 'stop' } }).events]);
  const { amendments, ...unsaid } = amended(replay.match, ['unlisted', 'unrated']);
  expect(verifyReplay({ ...replay, match: { ...unsaid, amendments } })).toMatchObject({ ok: true });
  expect(verifyReplay({ ...replay, match: unsaid })).toMatchObject({ ok: false });
});
