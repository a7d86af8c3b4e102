// The entry of the thread that runs rollouts: it answers each log with the report on its last hand.
import { constants, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { handReport } from '@nertz/analysis';
import type { MatchEvent } from '@nertz/domain';

// Reports get what processor time the tables leave. Only on Linux does this apply to the one thread.
if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);

parentPort?.on('message', (log: MatchEvent[]) => parentPort?.postMessage(handReport(log)));
