// The entry of the thread that runs rollouts: it answers each task with a report, or with drills.
import { constants, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { handDrills, handReport } from '@nertz/analysis';
import type { Task } from './report-runner.js';

// Reports get what processor time the tables leave. Only on Linux does this apply to the one thread.
if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);

parentPort?.on('message', ({ log, moments }: Task) =>
  parentPort?.postMessage(moments === undefined ? handReport(log) : handDrills(log, moments)),
);
