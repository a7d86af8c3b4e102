import type { Inbox, InboxItem } from '@nertz/client';
import { messageOf } from '../../user-error.js';
import type { BotFlags } from '../bot-flags.js';
import { attend, type OnlineBot, sayAbout, warnAbout } from './attend.js';
import { retry } from './retry.js';

export type Engagement = Pick<InboxItem, 'matchId' | 'reason'>;

/** Any other item is a table that this account asked for, and at which the server has seated it. */
const isChallenge = ({ reason }: InboxItem): boolean => reason === 'invited' || reason === 'rematch';

/** Decides which matches a bot plays, which it declines, and when it seeks. */
export class Schedule {
  /** The matches that hold one of the bot's tables. */
  private readonly tables = new Map<string, InboxItem['reason']>();
  private readonly tasks = new Set<Promise<void>>();
  /** An item stays in the inbox for a moment after it has been answered. */
  private answered = new Set<string>();
  private seeking = false;

  /** @param unfinished The bot's matches from an earlier run. They get its tables first. */
  constructor(
    private readonly bot: OnlineBot,
    private readonly inbox: Inbox,
    private readonly flags: Pick<BotFlags, 'accept' | 'seek' | 'tables'>,
    private readonly unfinished: Engagement[],
  ) {}

  /** Runs until the inbox closes. */
  start(): void {
    this.inbox.subscribe(() => this.update());
    this.update();
  }

  /** Resolves once every table has been left. */
  async finished(): Promise<void> {
    await Promise.all(this.tasks);
  }

  private get room(): number {
    return Math.max(0, this.flags.tables - this.tables.size);
  }

  private update(): void {
    const { items, status } = this.inbox.snapshot();
    if (status !== 'connected' || this.bot.signal.aborted) return;
    for (const match of this.unfinished.splice(0, this.room)) this.play(match);
    const fresh = items.filter(({ matchId }) => !this.answered.has(matchId) && !this.tables.has(matchId));
    this.answered = new Set(items.map(({ matchId }) => matchId));
    for (const item of fresh) if (!isChallenge(item)) this.play(item);
    for (const item of fresh) if (isChallenge(item)) this.answer(item);
    if (this.flags.seek && this.room > 0 && ![...this.tables.values()].includes('paired')) this.seek();
    else this.inbox.unseek();
  }

  private answer(challenge: InboxItem): void {
    const { matchId, reason, from } = challenge;
    const say = (text: string): void => sayAbout(matchId, text);
    const what = `${reason === 'rematch' ? 'a rematch' : 'a challenge'} from ${from?.name ?? 'somebody'}`;
    if (this.flags.accept && this.room > 0) {
      say(`Accepted ${what}`);
      return this.play(challenge);
    }
    const why = this.flags.accept ? 'every table is taken' : '--accept was not given';
    const declined = retry(() => this.bot.client.decline(matchId), this.bot.signal, say);
    this.track(
      matchId,
      declined.then(() => say(`Declined ${what}, because ${why}.`)),
    );
  }

  private seek(): void {
    if (this.seeking) return;
    this.seeking = true;
    console.log('Seeking a table');
    const found = (matchId: string | null): void => {
      this.seeking = false;
      if (matchId !== null && !this.bot.signal.aborted) this.play({ matchId, reason: 'paired' });
      this.update();
    };
    // It fails only with the inbox, whose own end says why.
    this.inbox.seek().then(found, () => undefined);
  }

  private play({ matchId, reason }: Engagement): void {
    if (this.tables.has(matchId)) return;
    this.tables.set(matchId, reason);
    const free = (): void => {
      if (this.tables.delete(matchId)) this.update();
    };
    this.track(matchId, attend(matchId, this.bot, free).finally(free));
  }

  /** One table's failure is reported, and stops no other. */
  private track(matchId: string, work: Promise<void>): void {
    const task = work
      .catch((error: unknown) => {
        if (!this.bot.signal.aborted) warnAbout(matchId, messageOf(error));
      })
      .finally(() => this.tasks.delete(task));
    this.tasks.add(task);
  }
}
