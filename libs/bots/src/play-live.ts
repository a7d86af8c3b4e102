import { type Command, isOver, type LiveEvent, type View } from '@nertz/domain';
import { Bot, type BotProfile } from './bot.js';
import type { AsyncPolicy } from './strategy.js';

/** A joined match, as the client library offers it. */
export interface LiveTable {
  readonly view: View;
  /** The server's time. */
  now(): number;
  /** Resolves once the command's events are in `view`. */
  send(command: Command): Promise<{ readonly ok: boolean }>;
  /** The listener is called after `view` has changed. Returns a function that unsubscribes it. */
  on(name: 'events', listener: (events: readonly LiveEvent[]) => void): () => void;
}

export interface LiveOptions extends BotProfile {
  readonly playerId: string;
  /** Chooses in place of the level or the strategy. */
  readonly asyncPolicy?: AsyncPolicy;
  readonly seed?: string;
  readonly signal?: AbortSignal;
  /** Runs each action, from its choice to its answer, and may make it wait first. */
  readonly inTurn?: (act: () => Promise<void>) => Promise<void>;
}

/** Plays one place until the match is over or the signal aborts. Rejects if the strategy or `send` throws. */
export function playLive(table: LiveTable, options: LiveOptions): Promise<void> {
  const {
    playerId,
    asyncPolicy,
    signal,
    inTurn = (action) => action(),
    seed = `${table.view.matchId}:${playerId}`,
  } = options;
  if (signal?.aborted || isOver(table.view)) return Promise.resolve();
  return new Promise((resolve, reject) => {
    const bot = new Bot(playerId, options, seed, table.view, table.now());
    let timer: ReturnType<typeof setTimeout> | undefined;
    let timerAt = Infinity;
    let stopped = false;
    let acting = false;

    const unsubscribe = table.on('events', (events) => {
      bot.see(table.view, events, table.now());
      if (isOver(table.view)) finish();
      else setTimer();
    });

    function stop(): void {
      stopped = true;
      clearTimeout(timer);
      unsubscribe();
      signal?.removeEventListener('abort', finish);
    }

    function finish(): void {
      stop();
      resolve();
    }

    function fail(error: unknown): void {
      stop();
      reject(error);
    }

    function setTimer(): void {
      if (stopped || acting || bot.wakeAt === timerAt) return;
      clearTimeout(timer);
      timerAt = bot.wakeAt;
      if (timerAt < Infinity)
        timer = setTimeout(() => void wake().catch(fail), Math.max(0, timerAt - table.now()));
    }

    async function wake(): Promise<void> {
      timerAt = Infinity;
      acting = true;
      await inTurn(act);
      acting = false;
      setTimer();
    }

    async function act(): Promise<void> {
      if (stopped) return;
      const command = asyncPolicy ? await bot.actWith(asyncPolicy, () => table.now()) : bot.act(table.now());
      if (command === null || stopped) return;
      const { ok } = await table.send(command);
      bot.answered(ok, table.now());
    }

    signal?.addEventListener('abort', finish);
    setTimer();
  });
}
