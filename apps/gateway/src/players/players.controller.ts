import {
  type NewPlayer,
  newPlayerSchema,
  type Player,
  type PlayerChanges,
  playerChangesSchema,
  playerSchema,
  type PlayerWithToken,
  playerWithTokenSchema,
} from '@nertz/protocol';
import { PlayerStore } from '@nertz/store';
import { Body, Controller, Get, HttpCode, Param, Patch, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Hosting } from '../hosting/hosting.js';
import { found } from '../http/refused.js';
import { Caller, SignedIn } from './sign-in.js';

@Controller('v1/players')
export class PlayersController {
  constructor(
    private readonly players: PlayerStore,
    private readonly hosting: Hosting,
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
  @ApiOkResponse({ standardSchema: playerSchema })
  me(@Caller() caller: Player): Player {
    return caller;
  }

  @Patch('me')
  @SignedIn()
  @ApiOperation({ summary: 'Change your name' })
  @ApiOkResponse({ standardSchema: playerSchema })
  async rename(
    @Caller() caller: Player,
    @Body({ schema: playerChangesSchema }) { name }: PlayerChanges,
  ): Promise<Player> {
    await this.players.rename(caller.id, name);
    this.hosting.tables.rename(caller.id, name);
    return { ...caller, name };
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
  @ApiOkResponse({ standardSchema: playerSchema })
  async find(@Param('id') id: string): Promise<Player> {
    return found(await this.players.find(id), 'player');
  }
}
