import {
  type NewPlayer,
  newPlayerSchema,
  nextToken,
  type Player,
  type PlayerChanges,
  playerChangesSchema,
  type PlayerWithToken,
  playerWithTokenSchema,
  type Profile,
  profileSchema,
  type TokenChange,
  tokenChangeSchema,
} from '@nertz/protocol';
import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Req } from '@nestjs/common';
import {
  ApiBody,
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
} from '@nestjs/swagger';
import type { Request } from 'express';
import { bearerOf, Caller, SignedIn } from '../auth/sign-in.js';
import { Limit } from '../limits/limit.js';
import { PlayersService } from './players.service.js';
import { SignUpCode } from './sign-up-code.js';

@Controller('v1/players')
export class PlayersController {
  constructor(
    private readonly players: PlayersService,
    private readonly signUpCode: SignUpCode,
  ) {}

  @Post()
  @Limit('players')
  @ApiOperation({ summary: 'Sign up' })
  @ApiCreatedResponse({ standardSchema: playerWithTokenSchema })
  async create(
    @Req() request: Request,
    @Body({ schema: newPlayerSchema }) { name, kind, code }: NewPlayer & Pick<Player, 'kind'>,
  ): Promise<PlayerWithToken> {
    await this.signUpCode.check(request, code);
    return this.players.signUp(name, kind);
  }

  @Get('me')
  @SignedIn()
  @ApiOperation({ summary: 'Your profile' })
  @ApiOkResponse({ standardSchema: profileSchema })
  me(@Caller() caller: Player): Promise<Profile> {
    return this.players.profile(caller);
  }

  @Patch('me')
  @SignedIn()
  @ApiOperation({ summary: 'Change your name' })
  @ApiOkResponse({ standardSchema: profileSchema })
  rename(
    @Caller() caller: Player,
    @Body({ schema: playerChangesSchema }) { name }: PlayerChanges,
  ): Promise<Profile> {
    return this.players.rename(caller, name);
  }

  @Delete('me')
  @SignedIn()
  @HttpCode(204)
  @ApiOperation({
    summary: 'Erase your account for good: resign your matches, and blank your names, titles and tags',
  })
  @ApiNoContentResponse({ description: 'The token is dead. The names are gone, or go within minutes' })
  erase(@Caller() caller: Player): Promise<void> {
    return this.players.erase(caller);
  }

  @Post('me/token')
  @SignedIn()
  @HttpCode(200)
  @ApiOperation({ summary: "Replace your token, and close the old one's sockets" })
  @ApiOkResponse({ standardSchema: playerWithTokenSchema })
  @ApiBody({ required: false })
  replaceToken(
    @Caller() caller: Player,
    @Req() request: Request,
    @Body({ schema: tokenChangeSchema.optional() }) change?: TokenChange,
  ): Promise<PlayerWithToken> {
    const salt = change?.salt;
    return this.players.replaceToken(caller, salt && nextToken(bearerOf(request), salt));
  }

  @Get(':id')
  @ApiOperation({ summary: "A player's profile" })
  @ApiOkResponse({ standardSchema: profileSchema })
  find(@Param('id') id: string): Promise<Profile> {
    return this.players.find(id);
  }
}
