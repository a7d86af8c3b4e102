import {
  type NewPlayer,
  newPlayerSchema,
  type Player,
  type PlayerChanges,
  playerChangesSchema,
  type PlayerWithToken,
  playerWithTokenSchema,
  type Profile,
  profileSchema,
} from '@nertz/protocol';
import { PlayerStore, RatingStore } from '@nertz/store';
import { Body, Controller, Get, HttpCode, Param, Patch, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { AnalyticsService } from '../analytics/analytics.service.js';
import { Hosting } from '../hosting/hosting.js';
import { found } from '../http/refused.js';
import { Caller, SignedIn } from './sign-in.js';

@Controller('v1/players')
export class PlayersController {
  constructor(
    private readonly players: PlayerStore,
    private readonly hosting: Hosting,
    private readonly ratings: RatingStore,
    private readonly analytics: AnalyticsService,
  ) {}

  @Post()
  @ApiOperation({ summary: 'Sign up' })
  @ApiCreatedResponse({ standardSchema: playerWithTokenSchema })
  create(@Body({ schema: newPlayerSchema }) { name, kind }: Required<NewPlayer>): Promise<PlayerWithToken> {
    return this.players.create(name, kind);
  }

  @Get('me')
  @SignedIn()
  @ApiOperation({ summary: 'Your profile' })
  @ApiOkResponse({ standardSchema: profileSchema })
  me(@Caller() caller: Player): Promise<Profile> {
    return this.profile(caller);
  }

  @Patch('me')
  @SignedIn()
  @ApiOperation({ summary: 'Change your name' })
  @ApiOkResponse({ standardSchema: profileSchema })
  async rename(
    @Caller() caller: Player,
    @Body({ schema: playerChangesSchema }) { name }: PlayerChanges,
  ): Promise<Profile> {
    await this.players.rename(caller.id, name);
    this.hosting.tables.rename(caller.id, name);
    return this.profile({ ...caller, name });
  }

  @Post('me/token')
  @SignedIn()
  @HttpCode(200)
  @ApiOperation({ summary: 'Replace your token' })
  @ApiOkResponse({ standardSchema: playerWithTokenSchema })
  async replaceToken(@Caller() caller: Player): Promise<PlayerWithToken> {
    return { ...caller, token: await this.players.replaceToken(caller.id) };
  }

  @Get(':id')
  @ApiOperation({ summary: "A player's profile" })
  @ApiOkResponse({ standardSchema: profileSchema })
  async find(@Param('id') id: string): Promise<Profile> {
    return this.profile(found(await this.players.find(id), 'player'));
  }

  private async profile(player: Player): Promise<Profile> {
    await this.analytics.caughtUp({ playerId: player.id, kinds: ['results'] });
    return { ...player, rating: await this.ratings.find(player.id) };
  }
}
