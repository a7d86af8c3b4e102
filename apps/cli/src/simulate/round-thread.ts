import { parentPort, workerData } from 'node:worker_threads';
import { type BotProfile, type Entrant, playRound, type Round, StrategyError } from '@nertz/bots';
import { loadStrategy } from './load-strategy.js';
import type { Plan, PlayerPlan, SeatPlan } from './plan.js';
import { type Bridge, programsOver } from './program-bridge.js';

export interface ThreadTask {
  readonly plan: Plan;
  readonly rounds: number;
  /** Shared by all threads: its one element is the next round that nobody has taken. */
  readonly next: Int32Array;
  readonly bridge: Bridge;
}

export type ThreadMessage =
  { readonly index: number; readonly round: Round } | { readonly strategyFault: string };

const { plan, rounds, next, bridge } = workerData as ThreadTask;
const seatProgram = programsOver(bridge);
const post = (message: ThreadMessage): void => parentPort?.postMessage(message);

async function profileOf(player: PlayerPlan): Promise<BotProfile> {
  if ('program' in player) return { makePolicy: seatProgram(player.program) };
  return 'file' in player ? { strategy: await loadStrategy(player.file) } : player;
}

async function entrantOf({ name: _name, players, ...settings }: SeatPlan): Promise<Entrant> {
  const [first, partner] = await Promise.all(
    players.map(async (player) => ({ ...settings, ...(await profileOf(player)) })),
  );
  return { ...first, partner };
}

try {
  const experiment = { ...plan, entrants: await Promise.all(plan.seats.map(entrantOf)) };
  for (let index = Atomics.add(next, 0, 1); index < rounds; index = Atomics.add(next, 0, 1)) {
    post({ index, round: playRound(experiment, index) });
  }
} catch (error) {
  if (!(error instanceof StrategyError)) throw error;
  post({ strategyFault: error.message });
}
