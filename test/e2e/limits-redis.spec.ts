import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, it } from '@jest/globals';
import { limitsRedis } from '../../apps/gateway/src/limits/limits-redis.js';
import { RateCounters } from '../../apps/gateway/src/limits/rate-counters.js';
import { SocketCounts, VALID_FOR_MS } from '../../apps/gateway/src/limits/socket-counts.js';
import { TEST_REDIS_URL } from './backend.js';

it('counts in memory while Redis is away', async () => {
  const rude = createServer((socket) => socket.destroy());
  await once(rude.listen(0, '127.0.0.1'), 'listening');
  const redis = limitsRedis(`redis://127.0.0.1:${rude.address().port}`, () => {});
  try {
    await expect(redis.connect()).rejects.toThrow('Connection is closed');
    const rates = new RateCounters(redis, () => {});
    const answers = await Promise.all(Array.from({ length: 201 }, () => rates.spend('players', 'home')));
    expect(answers.filter(Boolean)).toMatchObject([{ code: 'rate_limited' }]);
    const census = new SocketCounts(redis, 1);
    expect([await census.enter('home'), await census.enter('home')]).toEqual([true, false]);
  } finally {
    redis.disconnect();
    rude.close();
  }
});

(TEST_REDIS_URL ? describe : describe.skip)('with Redis', () => {
  it("forgets a dead gateway's sockets, but not a live one's, even if Redis does", async () => {
    const redis = limitsRedis(TEST_REDIS_URL, () => {});
    await redis.connect();
    try {
      const home = randomUUID();
      let now = 0;
      const [dead, live, third] = [1, 2, 3].map(() => new SocketCounts(redis, 2, () => now));
      expect([await dead.enter(home), await live.enter(home), await third.enter(home)]).toEqual([
        true,
        true,
        false,
      ]);
      now += VALID_FOR_MS;
      await live.renew();
      expect([await third.enter(home), await third.enter(home)]).toEqual([true, false]);
      await redis.del(`nertz:limits:sockets:${home}`);
      await live.renew();
      expect(await third.enter(home)).toBe(false);
      await live.leave(home);
      expect(await third.enter(home)).toBe(true);
    } finally {
      redis.disconnect();
    }
  });
});
