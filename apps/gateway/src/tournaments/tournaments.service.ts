import { randomUUID } from 'node:crypto';
import { isOver } from '@nertz/domain';
import type { Tournament } from '@nertz/protocol';
import { FairQueue } from '@nertz/queue';
import { MatchStore, TournamentLog } from '@nertz/store';
import {
  createTournament,
  dueAt,
  type RoundTable,
  type Settings,
  tableResultsOf,
  type TournamentInput,
  type TournamentState,
} from '@nertz/tournament';
import { Injectable } from '@nestjs/common';
import { accepted, Refused } from '../http/refused.js';
import { Limits } from '../limits/limits.js';
import { CAP_RETRY_MS, CAPS, limited } from '../limits/rates-and-caps.js';
import { Listing } from '../matches/matches.module.js';
import { Tables } from '../tables/tables.js';
import { Director } from './director.js';
import { TournamentReader } from './tournament-reader.js';

const inPlay = ({ rounds }: TournamentState): RoundTable[] =>
  rounds.at(-1)?.filter(({ results }) => results === null) ?? [];

/** What players and organisers do to tournaments. */
@Injectable()
export class TournamentsService {
  /** Changes to one tournament take turns, or a crowd of entries would each read its log many times. */
  private readonly turns = new FairQueue(Infinity, 1);

  constructor(
    private readonly log: TournamentLog,
    private readonly reader: TournamentReader,
    private readonly director: Director,
    private readonly matches: MatchStore,
    private readonly tables: Tables,
    private readonly listing: Listing,
    private readonly limits: Limits,
  ) {}

  async create(settings: Settings, organiserId: string): Promise<Tournament> {
    const step = createTournament(randomUUID(), organiserId, settings, Date.now());
    if (await this.log.create(step, this.limits.enforced ? CAPS.live_tournaments : Infinity))
      return this.reader.tournament(step.state.id);
    this.limits.met('live_tournaments');
    throw new Refused(
      limited(
        `One player may organise ${CAPS.live_tournaments} unfinished tournaments. End one first.`,
        CAP_RETRY_MS,
      ),
    );
  }

  async change(idOrCode: string, input: TournamentInput): Promise<Tournament> {
    const id = await this.reader.idOf(idOrCode);
    if (input.type === 'edit') await this.listing.requireAllowed(id, input.changes.visibility);
    await this.apply(id, input);
    return this.reader.tournament(id);
  }

  /** Ends the tables that are still in play too. Their round does not count. */
  async end(idOrCode: string, by: string): Promise<Tournament> {
    const id = await this.reader.idOf(idOrCode);
    const before = await this.log.read(id);
    // A round whose last table has just ended does count, though its job may not have run yet.
    for (const { matchId } of before.organiserId === by ? inPlay(before) : []) {
      const match = await this.matches.find(matchId);
      if (match !== null && isOver(match))
        await this.apply(id, { type: 'tableEnded', matchId, results: tableResultsOf(match) });
    }
    const ended = await this.apply(id, { type: 'end', by });
    // A table that this misses ends at its own limit.
    await Promise.all(
      inPlay(ended).map(({ matchId }) =>
        this.tables.request(matchId, { type: 'host', by, control: { type: 'end' } }),
      ),
    );
    return this.reader.tournament(id);
  }

  private apply(id: string, input: TournamentInput): Promise<TournamentState> {
    return this.turns.run(id, async () => {
      const state = accepted(await this.log.apply(id, input));
      if (input.type !== 'tableEnded' && dueAt(state) <= Date.now()) await this.director.advance(id);
      return state;
    });
  }
}
