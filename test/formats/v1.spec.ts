import { describe, expect, it } from '@jest/globals';
import { readReplay, verifyReplay } from '@nertz/analysis/verify';
import { type Replay, replayEventSchema } from '@nertz/protocol';
import { OUTCOME, REPLAY_TEXT, replayV1, RESULTS_REPLAY_TEXT, ROWS, TOURNAMENT_REPLAY_TEXT } from './v1.js';

describe('the fixtures of format version 1', () => {
  it('cover every event type', () => {
    const types = new Set(replayEventSchema.options.map(({ shape }) => shape.type.value));
    const events = [
      ...ROWS,
      ...[RESULTS_REPLAY_TEXT, TOURNAMENT_REPLAY_TEXT].flatMap((text) => JSON.parse(text).events),
    ];
    expect(new Set(events.map(({ type }) => type))).toEqual(types);
    expect(replayV1().events).toEqual(ROWS.map(({ body }) => body));
  });

  it('verify with the same results, and not with others', async () => {
    expect(verifyReplay((await readReplay(RESULTS_REPLAY_TEXT)) as Replay)).toMatchObject({
      ok: true,
      complete: true,
    });
    const forged = await readReplay(RESULTS_REPLAY_TEXT.replace('"outcome":"lost"', '"outcome":"won"'));
    expect(verifyReplay(forged as Replay)).toMatchObject({
      ok: false,
      message: expect.stringMatching(/^match\.results\.\d\.outcome/),
    });
  });

  it('verify as a tournament’s table', async () => {
    const replay = (await readReplay(TOURNAMENT_REPLAY_TEXT)) as Replay;
    expect(replay.match.origin.kind).toBe('tournament');
    expect(verifyReplay(replay)).toMatchObject({ ok: true, complete: true });
  });

  it('are read whole, and verify with the same scores', async () => {
    const replay = await readReplay(REPLAY_TEXT);
    expect(replay).toMatchObject(replayV1());
    expect(replay).toMatchObject({ match: { origin: { kind: 'host' } } });
    expect(verifyReplay(replay as Replay)).toEqual({
      ok: true,
      complete: true,
      events: 109,
      hands: 2,
      races: 1,
      ...OUTCOME,
    });
  });
});
