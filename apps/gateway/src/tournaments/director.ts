import { randomUUID } from 'node:crypto';
import type { Account } from '@nertz/domain';
import { announceTables, PlayerStore, PresenceStore, TournamentLog, writeStep } from '@nertz/store';
import { advance, currentEntrants, dueAt, plansOfRound, SEEN_WITHIN_MS, type Step } from '@nertz/tournament';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../dependencies/dependencies.module.js';
import { Repeater } from '../dependencies/repeater.js';
import { found } from '../http/refused.js';
import { MatchOpener } from '../matches/matches.module.js';

const SWEEP_EVERY_MS = 500;
/** For a tournament that waits for players, or whose gateway died as it took the next step. */
const AGAIN_AFTER_MS = 2000;

/**
 * Takes tournaments' next steps when they are due. Any gateway may, at any moment: a round's event, its matches and
 * its players' inbox items are one transaction, which fails if the log has moved on.
 */
@Injectable()
export class Director implements OnModuleInit {
  constructor(
    private readonly log: TournamentLog,
    private readonly presence: PresenceStore,
    private readonly players: PlayerStore,
    private readonly opener: MatchOpener,
    private readonly repeater: Repeater,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onModuleInit(): void {
    this.repeater.every(SWEEP_EVERY_MS, () => this.sweep(), 'Looking for tournaments that are due failed');
  }

  /** Takes whatever step is due. If that fails, a later sweep takes it. */
  async advance(id: string): Promise<void> {
    try {
      const [state, now] = [await this.log.read(id), Date.now()];
      if (now < dueAt(state)) return;
      const seen = await this.presence.seenSince(
        currentEntrants(state).map(({ playerId }) => playerId),
        now - SEEN_WITHIN_MS,
      );
      const step = advance({ events: [], state }, { now, seen, random: Math.random, newMatchId: randomUUID });
      if (step.events.length > 0) await this.write(step);
    } catch (error) {
      this.logger.error({ err: error, tournamentId: id }, "Taking a tournament's next step failed");
    }
  }

  private async sweep(): Promise<void> {
    const now = Date.now();
    for (const id of await this.log.takeDue(now, now + AGAIN_AFTER_MS)) await this.advance(id);
  }

  private async write(step: Step): Promise<boolean> {
    const tables = step.events.find((event) => event.type === 'RoundSeated')?.tables;
    if (tables === undefined) return this.log.write(step);
    const players = await this.players.findAll(tables.flatMap(({ playerIds }) => playerIds));
    const accounts = new Map(
      players.map(({ id, name, kind }): [string, Account] => [id, { id, name, kind }]),
    );
    const plans = plansOfRound(step.state, tables, (id) => found(accounts.get(id) ?? null, 'player'));
    return this.opener.openRound(plans, async (manager) => {
      await announceTables(manager, 'tournament', tables);
      return writeStep(manager, step);
    });
  }
}
