import {
  leagueNameSchema,
  type LeagueQuery,
  leagueQuerySchema,
  leagueSchema,
  type Player,
  type StandingsQuery,
  standingsQuerySchema,
  standingsSchema,
  type TournamentStanding,
} from '@nertz/protocol';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import type { Response } from 'express';
import { Authenticator } from '../auth/authenticator.js';
import { Caller, MaybeSignedIn } from '../auth/sign-in.js';
import { type Download, formatOf } from '../http/downloads.js';
import { ApiOtherFormats } from '../http/openapi.js';
import { csvDownload } from '../http/rows.js';
import { inviteCodes, Limit } from '../limits/limit.js';
import { Asker } from '../load/asker.js';
import { ReadBudget } from '../load/read-budget.js';
import { TournamentReader } from './tournament-reader.js';

type Placed = Pick<TournamentStanding, 'playerId' | 'name' | 'rank' | 'score'>;

const inHundredths = (score: number | null): number | null => score && Number(score.toFixed(2));

/** A row for each player, with a column for each round or night. */
function tableAsCsv<Row extends Placed>(
  name: string,
  rows: readonly Row[],
  part: 'round' | 'night',
  partsOf: (row: Row) => readonly (number | null)[],
): Download {
  const parts = rows[0] === undefined ? [] : partsOf(rows[0]).map((_, index) => `${part}${index + 1}`);
  const lines = rows.map((row) => ({
    ...row,
    score: inHundredths(row.score),
    ...Object.fromEntries(partsOf(row).map((score, index) => [parts[index], inHundredths(score)])),
  }));
  return csvDownload(name, ['playerId', 'name', 'rank', 'score', ...parts], [lines]);
}

@Controller('v1')
export class StandingsController {
  constructor(
    private readonly reader: TournamentReader,
    private readonly auth: Authenticator,
    private readonly budget: ReadBudget,
  ) {}

  @Get('tournaments/:id/standings')
  @Limit('history', inviteCodes)
  @ApiOperation({ summary: "A tournament's standings after its finished rounds" })
  @ApiOkResponse({ standardSchema: standingsSchema })
  @ApiOtherFormats('csv')
  async standings(
    @Param('id') idOrCode: string,
    @Query({ schema: standingsQuerySchema }) { format }: StandingsQuery,
    @Asker() asker: string,
    @Res() response: Response,
  ): Promise<void> {
    const { standings } = await this.budget.inTurn(asker, async () =>
      this.reader.withStandings(await this.reader.idOf(idOrCode)),
    );
    if ((format ?? formatOf(response, ['json', 'csv'])) === 'json') response.json({ items: standings });
    else
      await this.budget.send(
        response,
        tableAsCsv('standings', standings, 'round', ({ rounds }) => rounds),
      );
  }

  @Get('leagues/:organiserId/:league')
  @Limit('exports')
  @MaybeSignedIn()
  @ApiOperation({ summary: "The table over an organiser's finished tournaments with this `league`" })
  @ApiOkResponse({ standardSchema: leagueSchema })
  @ApiOtherFormats('csv')
  async league(
    @Caller() caller: Player | null,
    @Param('organiserId') organiserId: string,
    @Param('league', { schema: leagueNameSchema }) name: string,
    @Query({ schema: leagueQuerySchema }) { best, format }: LeagueQuery,
    @Asker() asker: string,
    @Res() response: Response,
  ): Promise<void> {
    const organiser = await this.auth.playerNamed(organiserId, caller);
    const league = await this.budget.inTurn(asker, () => this.reader.league(organiser, name, best));
    if ((format ?? formatOf(response, ['json', 'csv'])) === 'json') response.json(league);
    else
      await this.budget.send(
        response,
        tableAsCsv('league', league.items, 'night', ({ nights }) => nights),
      );
  }
}
