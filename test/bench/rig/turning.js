import { setTimeout as sleep } from 'node:timers/promises';
import { megabytes, quantile } from './figures.js';

/** Each client turns its stock, waits for the confirmation and turns again. Only confirmed moves count. */
export async function measureTurning(server, tables, { warmUpMs = 1000, measureMs = 5000 } = {}) {
  let waits = [];
  let refused = 0;
  let stopping = false;
  const loops = tables.flatMap(({ turners }) =>
    turners.map(
      (turn) =>
        new Promise((resolve) => {
          const again = () => {
            const sentAt = performance.now();
            turn((ok) => {
              if (ok) waits.push(performance.now() - sentAt);
              else refused++;
              if (stopping || !ok) resolve();
              else again();
            });
          };
          again();
        }),
    ),
  );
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
    memory: megabytes(after.rss),
  };
}
