import { describe, expect, it } from '@jest/globals';
import type { LiveTable } from '@nertz/client';
import { toLive } from '@nertz/domain';
import { timeWaits } from '../../apps/cli/src/bot/online/patience.js';
import { Emitter } from '../../libs/client/src/emitter.js';
import { given, givenLobby, host, type Scene, seat, type Step } from '../domain/scene.js';

/** Times a scene's waits on a clock that the test sets. */
function timed(scene: Scene) {
  const emitter = new Emitter<Record<string, unknown>>();
  let now = 0;
  let status = 'connected';
  const table = {
    get view() {
      return scene.view;
    },
    now: () => now,
    snapshot: () => ({ status }),
    on: emitter.on.bind(emitter),
  };
  const waitedMs = timeWaits(table as unknown as LiveTable);
  return {
    run(at: number, step: Step) {
      now = at;
      emitter.emit('events', scene.when({ ...step, at }).events.map(toLive));
    },
    connection(at: number, next: string) {
      [now, status] = [at, next];
      emitter.emit('change', undefined);
    },
    waitedAt(at: number) {
      now = at;
      return waitedMs();
    },
  };
}

describe("a table's wait", () => {
  it('goes on in the lobby, whoever comes and goes', () => {
    const table = timed(givenLobby('p0 p1'));
    table.run(1000, seat(0).arrives());
    table.run(2000, seat(0).drops());
    expect(table.waitedAt(5000)).toBe(5000);
  });

  it('starts afresh with progress, but not with a turn of the stock', () => {
    const table = timed(given({ seats: [{ nertz: '9C AH', stock: '2H 3H 4H 5H' }] }));
    table.run(1000, seat(0).plays('AH'));
    table.run(2000, seat(0).turns());
    expect(table.waitedAt(5000)).toBe(4000);
  });

  it("is the sum of a hand's pauses while it is paused", () => {
    const table = timed(given({ rules: { countdownMs: 0 } }));
    table.run(10_000, host.pauses());
    table.run(13_000, host.resumes());
    expect(table.waitedAt(14_000)).toBe(1000);
    table.run(20_000, host.pauses());
    expect(table.waitedAt(22_000)).toBe(5000);
  });

  it('does not count an outage', () => {
    const table = timed(givenLobby('p0 p1'));
    table.connection(1000, 'reconnecting');
    expect(table.waitedAt(50_000)).toBe(0);
    table.connection(60_000, 'connected');
    expect(table.waitedAt(61_000)).toBe(1000);
  });
});
