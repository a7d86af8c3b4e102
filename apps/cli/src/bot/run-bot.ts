import { playLive, type Strategy, StrategyError } from '@nertz/bots';
import { type LiveTable, NertzClient, NertzError } from '@nertz/client';
import { type BotLevel, isOver } from '@nertz/domain';
import { loadStrategy } from '../simulate/load-strategy.js';
import { UserError } from '../user-error.js';
import { withScheme } from '../with-scheme.js';
import { narrate, standings } from './commentary.js';

export interface BotFlags {
  readonly strategy?: string;
  readonly level: BotLevel;
  readonly pace?: number;
  readonly seat?: number;
  readonly url: string;
  readonly token?: string;
  readonly name: string;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

async function sitDown(match: string, { url, token, name, seat }: BotFlags): Promise<LiveTable> {
  const client = new NertzClient({ url: withScheme(url), token: token || undefined });
  if (client.token === undefined) {
    const player = await client.signUp({ name, kind: 'bot' });
    console.log(`Signed up as ${player.name}. To play as it again, set NERTZ_TOKEN=${player.token}`);
  }
  const { matchId } = await client.takeSeat(match, seat);
  return client.join(matchId);
}

async function play(
  table: LiveTable,
  strategy: Strategy | undefined,
  { level, pace }: BotFlags,
): Promise<void> {
  const { playerId, matchId } = table;
  if (isOver(table.view)) return;
  if (playerId === null) throw new UserError('This account has resigned from the match.');
  const playing = new AbortController();
  const stop = (): void => playing.abort();
  table.on('close', stop);
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  console.log(`Playing seat ${table.seat} of match ${matchId}`);
  narrate(table);
  try {
    await playLive(table, { playerId, strategy, level, paceMs: pace, signal: playing.signal });
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
  const { closure } = table.snapshot();
  if (closure !== null && !isOver(table.view)) throw new UserError(closure.message);
}

/** Plays until the match is over, or Ctrl-C. */
export async function runBot(match: string, flags: BotFlags): Promise<void> {
  try {
    // A broken file must not cost a place at the table.
    const strategy = flags.strategy === undefined ? undefined : await loadStrategy(flags.strategy);
    const table = await sitDown(match, flags);
    await play(table, strategy, flags).finally(() => table.leave());
    console.log(isOver(table.view) ? standings(table.view) : `Left. The place in ${table.matchId} is kept.`);
  } catch (error) {
    throw error instanceof NertzError || error instanceof StrategyError
      ? new UserError(error.message)
      : error;
  }
}
