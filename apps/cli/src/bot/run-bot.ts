import { StrategyError } from '@nertz/bots';
import { type LiveTable, NertzClient, NertzError } from '@nertz/client';
import { isOver } from '@nertz/domain';
import { UserError } from '../user-error.js';
import { withScheme } from '../with-scheme.js';
import { signIn } from './account.js';
import type { BotFlags } from './bot-flags.js';
import { narrate, standings } from './commentary.js';
import { stayOnline } from './online/stay-online.js';
import { loadPlayer, type Player } from './player.js';
import { untilStopped } from './until-stopped.js';

async function play(table: LiveTable, player: Player): Promise<void> {
  const { playerId, matchId } = table;
  if (isOver(table.view)) return;
  if (playerId === null) throw new UserError('This account has resigned from the match.');
  await untilStopped((stopping) => {
    table.on('close', () => stopping.abort());
    console.log(`Playing seat ${table.seat} of match ${matchId}`);
    narrate(table, console.log);
    return player(table, playerId, stopping.signal);
  });
  const { closure } = table.snapshot();
  if (closure !== null && !isOver(table.view)) throw new UserError(closure.message);
}

async function playMatch(client: NertzClient, match: string, player: Player, flags: BotFlags): Promise<void> {
  await signIn(client, flags);
  const { matchId } = await client.takeSeat(match, flags.seat);
  const table = await client.join(matchId);
  await play(table, player).finally(() => table.leave());
  console.log(isOver(table.view) ? standings(table.view) : `Left. The place in ${table.matchId} is kept.`);
}

/** Plays a match until it is over, or without one stays online. Ctrl-C ends either. */
export async function runBot(match: string | null, flags: BotFlags): Promise<void> {
  try {
    const player = await loadPlayer(flags);
    const client = new NertzClient({ url: withScheme(flags.url) });
    if (match === null) await untilStopped((stopping) => stayOnline(client, player, flags, stopping));
    else await playMatch(client, match, player, flags);
  } catch (error) {
    throw error instanceof NertzError || error instanceof StrategyError
      ? new UserError(error.message)
      : error;
  }
}
