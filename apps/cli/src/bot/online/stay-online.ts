import { setMaxListeners } from 'node:events';
import type { Inbox, NertzClient, Profile } from '@nertz/client';
import { placeOf } from '@nertz/domain';
import { UserError } from '../../user-error.js';
import { signIn } from '../account.js';
import type { BotFlags } from '../bot-flags.js';
import type { Player } from '../player.js';
import { compete } from './contest.js';
import { retry } from './retry.js';
import { type Engagement, Schedule } from './schedule.js';

async function unfinishedMatches(client: NertzClient, playerId: string): Promise<Engagement[]> {
  const unfinished: Engagement[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.listMatches({ playerId, over: false, cursor });
    for (const { id, origin } of page.items) {
      // A daily deal is sealed until it is finished, and is not among the matches that come to an inbox.
      if (origin.kind === 'daily') continue;
      // Only the view says who has resigned. A place that is just reserved is left to the inbox.
      const player = placeOf(await client.getView(id), playerId)?.player;
      if (player === undefined || player.resigned || player.reserved) continue;
      unfinished.push({ matchId: id, reason: origin.kind === 'pairing' ? 'paired' : 'invited' });
    }
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
  return unfinished;
}

function announce(inbox: Inbox, { id, name }: Profile, url: string): void {
  let online = false;
  inbox.subscribe(() => {
    const { status } = inbox.snapshot();
    if (status === 'closed' || (status === 'connected') === online) return;
    online = !online;
    console.log(online ? `Online as ${name}: ${url}/players/${id}` : 'Offline. Reconnecting');
  });
}

/** A round that began at once would not seat a bot that had never been online. */
const untilConnected = (inbox: Inbox): Promise<void> =>
  new Promise((resolve) => inbox.subscribe(() => inbox.snapshot().status !== 'reconnecting' && resolve()));

/** Plays the matches that come to the bot's inbox, until it is stopped or the server refuses its token. */
export async function stayOnline(
  client: NertzClient,
  player: Player,
  flags: BotFlags,
  stopping: AbortController,
): Promise<void> {
  const { signal } = stopping;
  // Every table listens to it.
  setMaxListeners(0, signal);
  const patiently = <Value>(request: () => Promise<Value>): Promise<Value> =>
    retry(request, signal, console.log);
  try {
    await patiently(() => signIn(client, flags));
    const me = await patiently(() => client.me());
    const unfinished = await patiently(() => unfinishedMatches(client, me.id));
    const inbox = client.openInbox({ signal });
    void inbox.closed.then(() => stopping.abort());
    announce(inbox, me, client.url);
    const bot = { client, player, patienceMs: flags.patience * 1000, signal };
    const schedule = new Schedule(bot, inbox, flags, unfinished);
    schedule.start();
    try {
      if (flags.tournament !== undefined) {
        await untilConnected(inbox);
        await compete(client, me.id, flags.tournament, signal);
        if (!flags.accept && !flags.seek) inbox.close();
      }
      await inbox.closed;
    } finally {
      stopping.abort();
      await schedule.finished();
    }
    const closure = await inbox.closed;
    if (closure.reason !== 'closed') throw new UserError(closure.message);
  } catch (error) {
    if (!(error instanceof Error && error.name === 'AbortError')) throw error;
  }
}
