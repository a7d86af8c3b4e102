import { Worker } from 'node:worker_threads';
import { type Round, StrategyError } from '@nertz/bots';
import type { Plan } from './plan.js';
import { ProgramHost } from './program-bridge.js';
import type { ThreadMessage, ThreadTask } from './round-thread.js';

/** Plays a plan's rounds on worker threads. They come back in order, so the number of threads changes no figure. */
export async function runRounds(
  plan: Plan,
  rounds: number,
  threads: number,
  onProgress: (done: number) => void,
): Promise<Round[]> {
  const next = new Int32Array(new SharedArrayBuffer(4));
  const hosts = Array.from({ length: Math.min(threads, rounds) }, () => new ProgramHost());
  const workers = hosts.map(({ bridge }) => {
    const workerData: ThreadTask = { plan, rounds, next, bridge };
    const options = { workerData, transferList: [bridge.port], stdout: true };
    return new Worker(new URL('./round-thread.js', import.meta.url), options);
  });
  const results = Array<Round>(rounds);
  let done = 0;
  let running = workers.length;
  try {
    return await new Promise((resolve, reject) => {
      for (const worker of workers) {
        // What a strategy prints must not get into the report.
        worker.stdout.on('data', (chunk: Buffer) => process.stderr.write(chunk));
        worker.on('error', reject);
        worker.on('exit', () => {
          if (--running === 0)
            reject(new StrategyError('A strategy stopped its thread before the games were over.'));
        });
        worker.on('message', (message: ThreadMessage) => {
          if ('strategyFault' in message) return reject(new StrategyError(message.strategyFault));
          results[message.index] = message.round;
          onProgress(++done);
          if (done === rounds) resolve(results);
        });
      }
    });
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
    await Promise.all(hosts.map((host) => host.close()));
  }
}
