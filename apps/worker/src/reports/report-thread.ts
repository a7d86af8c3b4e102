// The entry of the thread that runs rollouts: it answers each log with the report on its last hand.
import { parentPort } from 'node:worker_threads';
import { handReport } from '@nertz/analysis';
import type { MatchEvent } from '@nertz/domain';

parentPort?.on('message', (log: MatchEvent[]) => parentPort?.postMessage(handReport(log)));
