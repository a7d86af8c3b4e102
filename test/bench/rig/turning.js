import { setTimeout as sleep } from 'node:timers/promises';
import { megabytes, quantile } from './figures.js';
import { humanPause } from './playing.js';

/**
 * Each client turns its stock again and again: flat out as soon as the last turn is confirmed, or else every `paceMs`
 * on average, whether or not the server keeps up. Only confirmed moves count.
 */
export async function measureTurning(server, tables, { paceMs = 0, warmUpMs = 1000, measureMs = 5000 } = {}) {
  let waits = [];
  let refused = 0;
  let stopping = false;
  function timed(turn, then) {
    const sentAt = performance.now();
    turn((ok) => {
      if (ok) waits.push(performance.now() - sentAt);
      else refused++;
      then(ok);
    });
  }
  const flatOut = (turn) =>
    new Promise((resolve) => {
      const again = (ok) => (stopping || !ok ? resolve() : timed(turn, again));
      again(true);
    });
  async function paced(turn) {
    let last;
    for (await sleep(Math.random() * paceMs); ; await humanPause(paceMs)) {
      if (stopping) break;
      last = new Promise((resolve) => timed(turn, resolve));
    }
    await last;
  }
  const loops = tables.flatMap(({ turners }) => turners.map(paceMs === 0 ? flatOut : paced));
  await sleep(warmUpMs);
  const before = await server.usage();
  const began = performance.now();
  waits = [];
  await sleep(measureMs);
  const after = await server.usage();
  const seconds = (performance.now() - began) / 1000;
  const measured = [...waits];
  stopping = true;
  await Promise.all(loops);
  if (refused > 0) throw new Error(`${refused} moves were refused`);
  return {
    perSecond: measured.length / seconds,
    p50: quantile(measured, 0.5),
    p99: quantile(measured, 0.99),
    cpuUs: (after.cpuUs - before.cpuUs) / measured.length,
    proxyUs: ((after.proxyUs ?? 0) - (before.proxyUs ?? 0)) / measured.length,
    memory: megabytes(after.rss),
  };
}
