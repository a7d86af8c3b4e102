import { isRefusal } from '@nertz/domain';
import { type PlayerWithToken, playerWithTokenSchema } from '@nertz/protocol';
import { Controller, Delete, Get, HttpCode, Put, Req, Res, UseGuards } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Authenticator } from '../auth/authenticator.js';
import { bearerOf, SignedIn } from '../auth/sign-in.js';
import { Refused } from '../http/refused.js';
import { OwnPagesGuard } from './own-pages.guard.js';
import { SessionCookie } from './session-cookie.js';

const NO_CONTENT = 204;

/** A second home for a browser's token, since browsers clear what scripts store much sooner than a server's cookie. */
@Controller('v1/session')
@UseGuards(OwnPagesGuard)
export class SessionController {
  constructor(
    private readonly cookie: SessionCookie,
    private readonly authenticator: Authenticator,
  ) {}

  @Put()
  @SignedIn()
  @HttpCode(NO_CONTENT)
  @ApiOperation({ summary: "Keep your token in a cookie, for the server's own pages" })
  @ApiNoContentResponse({ description: 'The cookie is set' })
  keep(@Req() request: Request, @Res({ passthrough: true }) response: Response): void {
    this.cookie.write(response, bearerOf(request));
  }

  @Get()
  @ApiOperation({ summary: 'The player and token that the cookie holds' })
  @ApiOkResponse({ standardSchema: playerWithTokenSchema })
  @ApiNoContentResponse({ description: 'There is no cookie' })
  async restore(
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<PlayerWithToken | undefined> {
    const token = this.cookie.read(request);
    if (token === null) return void response.status(NO_CONTENT);
    const player = await this.authenticator.byToken(token);
    if (isRefusal(player)) {
      // A ban may be lifted, but a dead token stays dead.
      if (player.code === 'unauthorized') this.cookie.clear(response);
      throw new Refused(player);
    }
    this.cookie.write(response, token);
    return { ...player, token };
  }

  @Delete()
  @HttpCode(NO_CONTENT)
  @ApiOperation({ summary: 'Drop the cookie. The token still works.' })
  @ApiNoContentResponse({ description: 'The cookie is gone' })
  drop(@Res({ passthrough: true }) response: Response): void {
    this.cookie.clear(response);
  }
}
