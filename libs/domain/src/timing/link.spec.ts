import { describe, expect, it } from '@jest/globals';
import { Link } from './link.js';

function linkAfter(...samples: number[]) {
  const link = new Link();
  for (const sample of samples) link.record(sample);
  return link;
}

const times = (count: number, sample: number) => Array.from({ length: count }, () => sample);

describe('a link', () => {
  it('has no allowance until it answers a probe', () => {
    expect([linkAfter().rttMs, linkAfter().allowance(250)]).toEqual([null, 0]);
  });

  it('is allowed its round trip and 10 ms, up to maxLagMs', () => {
    const link = linkAfter(200, 200, 200);
    expect([250, 100, 0].map((maxLagMs) => link.allowance(maxLagMs))).toEqual([210, 100, 0]);
  });

  it('is allowed more when it jitters', () => {
    const link = linkAfter(80, 120, 90, 110, 100);
    expect([link.rttMs, link.allowance(250)]).toEqual([100, 140]);
  });

  it('ignores a spike', () => {
    expect(linkAfter(20, 20, 900, 20, 20).allowance(250)).toBe(30);
  });

  it('follows a lasting change within five probes, either way', () => {
    expect(linkAfter(...times(50, 20), ...times(5, 200)).rttMs).toBe(200);
    expect(linkAfter(...times(50, 200), ...times(5, 20)).rttMs).toBe(20);
  });

  it('gives whole milliseconds', () => {
    expect(linkAfter(20.4, 20.6, 20.7).allowance(250)).toBe(31);
  });
});
