import { verifyReplay } from '#nertz/analysis/verify';
import { NertzClient } from '#nertz/client';
import { isOver } from '#nertz/domain';
import { until } from './child.js';
import { withRetries } from './load-generator.js';

const SEEKERS = 8;

/** Players who seek a table, resign once it is dealt, and seek again, for as long as the faults go on. */
export class Seekers {
  /** Each is `{ id, client, inbox, found }`. */
  players = [];
  #finishing = false;
  #seeking = 0;

  async start(url) {
    for (let number = 1; number <= SEEKERS; number++) {
      const client = new NertzClient({ url });
      const { id } = await client.signUp({ name: `Seeker ${number}` });
      this.players.push({ id, client, inbox: client.openInbox(), found: [] });
    }
    for (const player of this.players) void this.#seek(player);
    return this;
  }

  /** Fails if anybody is left waiting. */
  async finish() {
    this.#finishing = true;
    await until(
      () => `tables for ${this.#seeking} seekers`,
      () => this.#seeking === 0,
    );
    for (const { inbox } of this.players) inbox.close();
  }

  /** Each player must have been seated exactly where they were told, once for each time that they asked. */
  async violations(deployment) {
    const rows = await deployment.query(
      "SELECT id, body -> 'seats' AS seats FROM matches JOIN (TABLE events UNION ALL TABLE archived_events) AS log ON match_id = id AND seq = 1 WHERE body -> 'origin' ->> 'kind' = 'pairing'",
    );
    const violations = rows.length === 0 ? ['Nobody was paired'] : [];
    for (const { id, found } of this.players) {
      const seated = rows.filter(({ seats }) => seats.some(({ players }) => players[0].id === id));
      const [asked, got] = [found, seated.map((row) => row.id)].map((ids) => ids.toSorted().join());
      if (asked !== got) violations.push(`Seeker ${id} was told of ${asked}, and seated at ${got}`);
    }
    for (const { id } of rows) {
      const verdict = verifyReplay(await withRetries('a replay', () => this.players[0].client.getReplay(id)));
      if (!verdict.ok) violations.push(`${id}: The replay is unsound: ${JSON.stringify(verdict)}`);
    }
    return violations;
  }

  async #seek({ client, inbox, found }) {
    this.#seeking++;
    while (!this.#finishing) {
      const id = await inbox.seek();
      found.push(id);
      const table = await withRetries('a join', () => client.join(id));
      // A reload of the lobby takes back `ready`, and then the server deals by itself.
      await table.send({ type: 'ready' });
      await table.until(({ hand }) => hand > 0);
      while (table.playerId !== null && !isOver(table.view)) await table.send({ type: 'resign' });
      table.close();
    }
    this.#seeking--;
  }
}
