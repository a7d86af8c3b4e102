import { describe, expect, it } from '@jest/globals';
import { Sequencer, stampOf } from './sequencer.js';

function drained(sequencer: Sequencer<string>) {
  return Array.from({ length: sequencer.size }, () => sequencer.take()).map(
    (next) => `${next?.item}@${next?.stamp}`,
  );
}

describe('the stamp of a command that arrives at 1000', () => {
  it.each([
    ["is the client's own", 950, 950],
    ['is arrival minus the round trip without one', null, 900],
    ['is no earlier than the allowance', 0, 890],
    ['is no later than arrival', 5000, 1000],
  ])('%s', (_, claimedAt, stamp) => {
    expect(stampOf({ claimedAt, rttMs: 100, allowanceMs: 110 }, 1000)).toBe(stamp);
  });

  it('is arrival on a link that answers no probes', () => {
    expect(stampOf({ claimedAt: 900, rttMs: null, allowanceMs: 0 }, 1000)).toBe(1000);
  });
});

describe('the sequencer', () => {
  it('orders by stamp, and equal stamps by arrival', () => {
    const sequencer = new Sequencer<string>(0);
    for (const [name, stamp] of Object.entries({ a: 20, b: 10, c: 20, d: 10, e: 5 }))
      sequencer.add(name, stamp);
    expect(drained(sequencer)).toEqual(['e@5', 'b@10', 'd@10', 'a@20', 'c@20']);
  });

  it("never stamps before the player's previous stamp, or the last that ran", () => {
    const sequencer = new Sequencer<string>(0);
    sequencer.add('ran', 10);
    sequencer.take();
    sequencer.add('first', 30, 'p0');
    sequencer.add('second', 20, 'p0');
    sequencer.add('late', 5, 'p1');
    expect(drained(sequencer)).toEqual(['late@10', 'first@30', 'second@30']);
  });
});
