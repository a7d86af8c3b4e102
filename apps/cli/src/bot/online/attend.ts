import { setTimeout as sleep } from 'node:timers/promises';
import { StrategyError } from '@nertz/bots';
import type { LiveTable, NertzClient } from '@nertz/client';
import { isOver } from '@nertz/domain';
import { narrate, standings } from '../commentary.js';
import type { Player } from '../player.js';
import { timeWaits } from './patience.js';
import { isOutage, retry } from './retry.js';

/** What all the tables of a bot that stays online have in common. */
export interface OnlineBot {
  readonly client: NertzClient;
  readonly player: Player;
  readonly patienceMs: number;
  readonly signal: AbortSignal;
}

const TRIES = 3;
const CHECK_EVERY_MS = 500;

export const sayAbout = (matchId: string, text: string): void => console.log(`${matchId}  ${text}`);
export const warnAbout = (matchId: string, text: string): void => console.error(`${matchId}  ${text}`);

/** Gives the reason to resign if the user's code keeps failing, and otherwise null once play has stopped. */
async function play(
  table: LiveTable,
  playerId: string,
  player: Player,
  signal: AbortSignal,
): Promise<string | null> {
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      await player(table, playerId, signal);
      return null;
    } catch (error) {
      if (!(error instanceof StrategyError)) throw error;
      warnAbout(table.matchId, error.message);
    }
  }
  return `the bot has failed ${TRIES} times at this table`;
}

/** Gives the reason to resign once the table has waited too long, or null when the signal aborts. */
async function runOutOfPatience(
  table: LiveTable,
  { client, patienceMs }: OnlineBot,
  signal: AbortSignal,
): Promise<string | null> {
  const waitedMs = timeWaits(table);
  // Resigning at the score sheet would count as giving up, but a player who is ready may deal.
  const deal = (): Promise<boolean> => client.startMatch(table.matchId).then(() => true, isOutage);
  while (await sleep(CHECK_EVERY_MS, true, { signal }).catch(() => false)) {
    // The server keeps a table with a limit moving, and resigning from one would cost the round.
    if (table.view.endsAt !== null) continue;
    if (waitedMs() < patienceMs || (table.view.status === 'between' && (await deal()))) continue;
    if (waitedMs() >= patienceMs) return `the table has kept the bot waiting for ${patienceMs / 1000} s`;
  }
  return null;
}

/** The signal ends only the attempt to join, because a table that is open must be left and not just closed. */
async function join(matchId: string, { client, signal }: OnlineBot): Promise<LiveTable> {
  const joining = new AbortController();
  const giveUp = (): void => joining.abort();
  signal.addEventListener('abort', giveUp);
  return client
    .join(matchId, { signal: joining.signal })
    .finally(() => signal.removeEventListener('abort', giveUp));
}

/** Plays one match to its end, or resigns it. `onFree` is called as soon as it no longer needs one of the bot's tables. */
export async function attend(matchId: string, bot: OnlineBot, onFree: () => void): Promise<void> {
  const say = (text: string): void => sayAbout(matchId, text);
  const table = await retry(() => join(matchId, bot), bot.signal, say);
  const { playerId } = table;
  if (playerId === null || isOver(table.view)) return table.close();
  const playing = new AbortController();
  const leave = (): void => {
    playing.abort();
    void table.leave();
  };
  bot.signal.addEventListener('abort', leave);
  table.on('close', () => playing.abort());
  // A program may be slow to end, and the rematch must not find the bot busy meanwhile.
  table.on('events', () => isOver(table.view) && onFree());
  say(`Playing seat ${table.seat}`);
  narrate(table, say);
  const played = play(table, playerId, bot.player, playing.signal);
  try {
    const reason = await Promise.race([played, runOutOfPatience(table, bot, playing.signal)]);
    playing.abort();
    // Unlike leaving, resigning frees a place in the lobby, and later brings the others a stand-in.
    if (reason !== null && (await table.send({ type: 'resign' })).ok) say(`Resigned, because ${reason}.`);
    else if (isOver(table.view)) say(standings(table.view));
    else
      say(bot.signal.aborted ? 'Left. The place is kept.' : (table.snapshot().closure?.message ?? 'Left.'));
  } finally {
    bot.signal.removeEventListener('abort', leave);
    leave();
    onFree();
    await Promise.all([played, table.closed]);
  }
}
