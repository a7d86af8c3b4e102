import { until } from './child.js';

/** A command that a server received this soon after a fault may have beaten it. */
const GRACE_MS = 100;

/** Watches the live matches get over one fault. */
export class Recovery {
  #since = Infinity;
  /** For each match, when each of its players first had a command committed after the fault. */
  #acted = new Map();
  #reloaded = new Set();
  #lastBotAt = null;

  constructor(load) {
    this.load = load;
    load.listener = (match, table, event) => this.#hear(match, table, event);
  }

  /** Starts the clock. */
  begin() {
    this.#since = Date.now();
    for (const match of this.load.live) this.#acted.set(match, new Map());
  }

  /**
   * Waits until every player and bot of every unfinished match plays again. Gives the time until the last player
   * saw a move of their own confirmed, and until the last bot that had to be replaced arrived.
   * @param orphans The ids of the matches that must first be loaded by a new owner.
   */
  async end(orphans = []) {
    const isBack = ([{ id, over, tables }, acted]) =>
      over ||
      ((!orphans.includes(id) || this.#reloaded.has(id)) && acted.size === tables[0].view.seats.length);
    const laggards = () => [...this.#acted].filter((entry) => !isBack(entry)).map(([{ id }]) => id);
    await until(
      () => `play to resume in ${laggards().join(', ')}`,
      () => laggards().length === 0,
    );
    const times = [...this.#acted].flatMap(([{ tables }, acted]) =>
      tables.flatMap(({ playerId }) => acted.get(playerId) ?? []),
    );
    return {
      playersMs: Math.max(this.#since, ...times) - this.#since,
      botsMs: this.#lastBotAt === null ? null : this.#lastBotAt - this.#since,
    };
  }

  #hear(match, table, { type, at, playerId, receivedAt, reason }) {
    const acted = this.#acted.get(match);
    if ((type === 'MatchReloaded' || reason === 'reload') && !this.#reloaded.has(match.id)) {
      this.#reloaded.add(match.id);
      acted?.clear();
    }
    if (acted === undefined || acted.has(playerId)) return;
    const isBot = playerId?.startsWith('bot-');
    const isBotBack = isBot && type === 'PlayerArrived' && at > this.#since;
    if (isBotBack) this.#lastBotAt = Date.now();
    const isFresh = (isBot || playerId === table.playerId) && receivedAt > this.#since + GRACE_MS;
    if (isBotBack || isFresh) acted.set(playerId, Date.now());
  }
}
