import {
  isId,
  type League,
  type Page,
  type Player,
  type Tournament,
  type TournamentMessage,
  type TournamentQuery,
} from '@nertz/protocol';
import { PlayerStore, type StoredTournament, TournamentStore } from '@nertz/store';
import { leagueStandings } from '@nertz/tournament';
import { Injectable } from '@nestjs/common';
import { accepted, found } from '../http/refused.js';

type Namer = <Row extends { readonly playerId: string }>(row: Row) => Row & Pick<Player, 'name' | 'kind'>;

const idsIn = ({ summary, standings }: StoredTournament): string[] => [
  summary.organiserId,
  ...[...summary.entrants, ...standings].map(({ playerId }) => playerId),
];

const tournamentOf = ({ code, summary: { id, ...summary } }: StoredTournament, named: Namer): Tournament => ({
  id,
  code,
  ...summary,
  organiserName: named({ playerId: summary.organiserId }).name,
  entrants: summary.entrants.map(named),
});

/** Tournaments and leagues, with their players' present names. */
@Injectable()
export class TournamentReader {
  constructor(
    private readonly tournaments: TournamentStore,
    private readonly players: PlayerStore,
  ) {}

  async idOf(idOrCode: string): Promise<string> {
    return found(await this.tournaments.idOf(idOrCode), 'tournament');
  }

  async tournament(id: string): Promise<Tournament> {
    return (await this.withStandings(id)).tournament;
  }

  async withStandings(id: string): Promise<TournamentMessage> {
    const stored = found(isId(id) ? await this.tournaments.find(id) : null, 'tournament');
    const named = await this.namer(idsIn(stored));
    const standings = stored.standings.map((row) => ({
      ...named(row),
      rounds: [...row.rounds],
      missed: [...row.missed],
    }));
    return { tournament: tournamentOf(stored, named), standings, now: Date.now() };
  }

  async list(query: TournamentQuery, callerId: string | null): Promise<Page<Tournament>> {
    const page = accepted(await this.tournaments.list(query, callerId));
    const named = await this.namer(page.items.flatMap(idsIn));
    return { ...page, items: page.items.map((stored) => tournamentOf(stored, named)) };
  }

  async league(organiser: Player, league: string, best: number | undefined): Promise<League> {
    const nights = found(await this.tournaments.nightsOf(organiser.id, league), 'league');
    const rows = leagueStandings(
      nights.map(({ standings }) => standings),
      best,
    );
    const named = await this.namer(rows.map(({ playerId }) => playerId));
    return {
      organiserId: organiser.id,
      organiserName: organiser.name,
      league: nights.at(-1)?.league ?? league,
      nights: nights.map(({ id, title, endedAt }) => ({ id, title, endedAt })),
      items: rows.map((row) => ({ ...named(row), nights: [...row.nights] })),
    };
  }

  private async namer(playerIds: readonly string[]): Promise<Namer> {
    const players = new Map(
      (await this.players.findAll([...new Set(playerIds)])).map((player) => [player.id, player]),
    );
    return (row) => {
      const { name, kind } = found(players.get(row.playerId) ?? null, 'player');
      return { ...row, name, kind };
    };
  }
}
