import { type AsyncPolicy, playLive, seededRandom, type Situation, StockMemory } from '@nertz/bots';
import type { LiveTable } from '@nertz/client';
import { createMatch, isRefusal } from '@nertz/domain';
import { Program } from '../program/program.js';
import { Questions, readAnswer } from '../program/questions.js';
import { loadStrategy } from '../simulate/load-strategy.js';
import type { BotFlags } from './bot-flags.js';

/** Plays a place until the match is over or the signal aborts. Throws a `StrategyError` if the user's code fails. */
export type Player = (table: LiveTable, playerId: string, signal: AbortSignal) => Promise<void>;

async function withProgram(command: string, use: (policy: AsyncPolicy) => Promise<unknown>): Promise<void> {
  const program = new Program(command);
  const questions = new Questions();
  try {
    await use(async (situation) => {
      const answer = readAnswer(await program.ask(questions.about(situation)), situation);
      return 'choice' in answer ? answer.choice : program.reject(answer.fault);
    });
  } finally {
    await program.close();
  }
}

function trialSituation(): Situation {
  const seat = { places: [{ kind: 'bot', level: 'hard' }] } as const;
  const match = createMatch(
    { matchId: 'trial', hostId: 'trial', seed: 'trial', seeded: true, seats: [seat, seat] },
    0,
  );
  if (isRefusal(match)) throw new Error(match.message);
  const { view } = match.state;
  return {
    view,
    seat: 0,
    knownStocks: new StockMemory(view).stocks,
    stalled: false,
    random: seededRandom('trial'),
  };
}

/** Loads the strategy, or tries the program on one choice, because a broken one must not cost a place at a table. */
export async function loadPlayer({ strategy: file, program, level, pace }: BotFlags): Promise<Player> {
  const strategy = file === undefined ? undefined : await loadStrategy(file);
  if (program !== undefined) await withProgram(program, (policy) => policy(trialSituation()));
  return (table, playerId, signal) => {
    const play = (asyncPolicy?: AsyncPolicy): Promise<void> =>
      playLive(table, { playerId, strategy, asyncPolicy, level, paceMs: pace, signal });
    return program === undefined ? play() : withProgram(program, play);
  };
}
