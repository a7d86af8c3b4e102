import { verifyReplay } from '#nertz/analysis/verify';
import { playLive } from '#nertz/bots';
import { NertzClient } from '#nertz/client';
import { fold, resultsOf } from '#nertz/domain';
import { until } from './child.js';
import { PACE_MS, withRetries } from './load-generator.js';

const BOTS = 64;
const ROUNDS = 3;
const SETTINGS = {
  title: 'Contest',
  kind: 'bot',
  rounds: ROUNDS,
  hands: 1,
  breakMs: 1000,
  rules: { nertzPileSize: 3, turnCount: 1, countdownMs: 0, idleResetMs: 5000 },
};

/** A round's scores, worked out afresh from its tables' events. */
function scoresIn(replays) {
  const results = replays.flatMap(({ events }) => resultsOf(fold(events)));
  const finished = ({ outcome }) => outcome === 'won' || outcome === 'lost';
  const lowest = Math.min(0, ...results.filter(finished).map(({ lead }) => lead));
  return new Map(
    results.map((result) => [
      result.playerId,
      finished(result) ? result.lead : Math.min(result.lead, lowest),
    ]),
  );
}

/** A tournament of users' own bots, each of which plays whatever comes to its inbox. */
export class Contest {
  /** The faults that struck while it ran, each with its round. */
  struck = [];
  #bots = [];

  async enter(url) {
    this.organiser = new NertzClient({ url });
    await this.organiser.signUp({ name: 'Organiser' });
    this.id = (await this.organiser.tournaments.create(SETTINGS)).id;
    for (let number = 1; number <= BOTS; number++) {
      const client = new NertzClient({ url });
      const { id } = await client.signUp({ name: `Bot ${number}`, kind: 'bot' });
      const bot = { id, client, inbox: client.openInbox(), matches: new Set() };
      bot.inbox.subscribe(() =>
        bot.inbox.snapshot().items.forEach(({ matchId }) => void this.#play(bot, matchId)),
      );
      this.#bots.push(bot);
      await client.tournaments.enter(this.id);
    }
    await until('the bots to be online', () =>
      this.#bots.every(({ inbox }) => inbox.snapshot().status === 'connected'),
    );
    this.followed = this.organiser.tournaments.follow(this.id);
    return this;
  }

  /** The first kill starts it, so that its rounds meet the faults. */
  async before(fault) {
    if (this.struck.length === 0 && !fault.startsWith('kill')) return;
    const { status, round } = await (this.struck.length === 0 ? this.#start() : this.#get());
    if (status === 'running') this.struck.push(`${fault} (round ${round})`);
  }

  async finish() {
    if (this.struck.length === 0) await this.#start();
    await until('the end of the tournament', () => this.followed.snapshot().tournament?.endedAt);
    this.followed.close();
    for (const { inbox } of this.#bots) inbox.close();
  }

  async violations(deployment) {
    const { tournament, standings } = this.followed.snapshot();
    const [{ count }] = await deployment.query(
      "SELECT count(*)::integer FROM matches WHERE summary -> 'origin' ->> 'id' = $1",
      [this.id],
    );
    const violations = count === (ROUNDS * BOTS) / 4 ? [] : [`The tournament opened ${count} tables`];
    const rounds = [];
    for (let round = 1; round <= ROUNDS; round++) {
      const tables = tournament.tables.filter((table) => table.round === round);
      const replays = await Promise.all(
        tables.map(({ matchId }) => withRetries('a replay', () => this.organiser.getReplay(matchId))),
      );
      for (const { match } of replays.filter((replay) => !verifyReplay(replay).ok))
        violations.push(`${match.id}: The replay is unsound`);
      rounds.push(scoresIn(replays));
    }
    for (const { id, matches } of this.#bots) {
      const recount = rounds.reduce((sum, scores) => sum + scores.get(id), 0);
      const { score } = standings.find(({ playerId }) => playerId === id);
      if (matches.size !== ROUNDS) violations.push(`Bot ${id} was sent to ${matches.size} tables`);
      if (!(Math.abs(score - recount) < 1e-9))
        violations.push(`Bot ${id} stands at ${score}, and the replays give ${recount}`);
    }
    return violations;
  }

  #start() {
    return withRetries('the start', () => this.organiser.tournaments.start(this.id));
  }

  #get() {
    return withRetries('the tournament', () => this.organiser.tournaments.get(this.id));
  }

  async #play({ id, client, matches }, matchId) {
    if (matches.has(matchId)) return;
    matches.add(matchId);
    const table = await withRetries('a join', () => client.join(matchId));
    await playLive(table, { playerId: id, paceMs: 2 * PACE_MS });
    table.close();
  }
}
