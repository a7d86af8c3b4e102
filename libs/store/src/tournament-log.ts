import { FORMAT_VERSION, isRefusal, type Refusal } from '@nertz/domain';
import {
  decideTournament,
  foldTournament,
  type Step,
  type TournamentEvent,
  type TournamentInput,
  type TournamentState,
  withEvent,
} from '@nertz/tournament';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { newInviteCode } from './invite-code.js';
import { lockPlayers } from './player-store.js';
import { tournamentRow } from './tournament-row.js';

const DUE_AT_ONCE = 20;

async function insertEvents(manager: EntityManager, { state, events }: Step): Promise<void> {
  await manager.query(
    `INSERT INTO tournament_events SELECT $1, (body ->> 'seq')::integer, ${FORMAT_VERSION}, body FROM json_array_elements($2) AS body`,
    [state.id, JSON.stringify(events)],
  );
}

/** Writes a step, with the tournament's row. It gives false, and writes nothing, if the log has moved on meanwhile. */
export async function writeStep(manager: EntityManager, step: Step): Promise<boolean> {
  const { state, events } = step;
  const row = tournamentRow(state);
  const changes = Object.keys(row).map((column, index) => `${column} = $${index + 3}`);
  const [, written] = await manager.query<[unknown, number]>(
    `UPDATE tournaments SET ${changes.join(', ')} WHERE id = $1 AND seq = $2`,
    [state.id, state.seq - events.length, ...Object.values(row)],
  );
  if (written === 1) await insertEvents(manager, step);
  return written === 1;
}

/** Tournaments' logs. Any process may add to one, and of two that try at once, one reads it again. */
@Injectable()
export class TournamentLog {
  constructor(private readonly source: DataSource) {}

  /** False if the organiser has `mostUnfinished` already. */
  create(step: Step, mostUnfinished: number): Promise<boolean> {
    const { id, organiserId, createdAt } = step.state;
    return this.source.transaction(async (manager) => {
      await lockPlayers(manager, [organiserId]);
      const unfinished = await manager.query<unknown[]>(
        "SELECT FROM tournaments WHERE organiser_id = $1 AND status IN ('open', 'running')",
        [organiserId],
      );
      if (unfinished.length >= mostUnfinished) return false;
      for (let inserted: unknown[] = []; inserted.length === 0;) {
        const row = {
          id,
          code: newInviteCode(),
          organiser_id: organiserId,
          created_at: createdAt,
          ...tournamentRow(step.state),
        };
        const columns = Object.keys(row);
        inserted = await manager.query(
          `INSERT INTO tournaments (${columns.join(', ')}) VALUES (${columns.map((_, index) => `$${index + 1}`).join(', ')}) ON CONFLICT (code) DO NOTHING RETURNING id`,
          Object.values(row),
        );
      }
      await insertEvents(manager, step);
      return true;
    });
  }

  async read(id: string): Promise<TournamentState> {
    const rows = await this.source.query<{ version: number; body: TournamentEvent }[]>(
      'SELECT version, body FROM tournament_events WHERE tournament_id = $1 ORDER BY seq',
      [id],
    );
    if (rows.some(({ version }) => version > FORMAT_VERSION))
      throw new Error("The tournament's log is in a newer release's format");
    return foldTournament(rows.map(({ body }) => body));
  }

  write(step: Step): Promise<boolean> {
    return this.source.transaction((manager) => writeStep(manager, step));
  }

  /** Decides an input, and writes what it changes. Gives the state after it. */
  async apply(id: string, input: TournamentInput): Promise<TournamentState | Refusal> {
    for (;;) {
      const step = decideTournament(await this.read(id), input, Date.now());
      if (isRefusal(step)) return step;
      if (step.events.length === 0 || (await this.write(step))) return step.state;
    }
  }

  /** For the operator, whom the rule that a started tournament keeps its visibility does not bind. */
  async unlist(id: string): Promise<void> {
    for (let written = false; !written;) {
      const state = await this.read(id);
      const settings = { ...state.settings, visibility: 'unlisted' } as const;
      written = await this.write(
        withEvent({ events: [], state }, { type: 'TournamentEdited', settings }, Date.now()),
      );
    }
  }

  /** Some that have something due. Each is put off until `againAt`, unless its log moves on, so none starves another. */
  async takeDue(now: number, againAt: number): Promise<string[]> {
    const rows = await this.source.query<{ id: string }[]>(
      `WITH taken AS (
        UPDATE tournaments SET due_at = $2 WHERE id IN (
          SELECT id FROM tournaments WHERE due_at <= $1 ORDER BY due_at LIMIT ${DUE_AT_ONCE} FOR UPDATE SKIP LOCKED)
        RETURNING id
      ) TABLE taken`,
      [now, againAt],
    );
    return rows.map(({ id }) => id);
  }
}
