import { type InboxMessage, inboxSchema, type Player } from '@nertz/protocol';
import { Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Caller, SignedIn } from '../auth/sign-in.js';
import { Inboxes } from './inboxes.js';
import { Invitations } from './invitations.js';

@Controller('v1')
@SignedIn()
export class InboxController {
  constructor(
    private readonly inboxes: Inboxes,
    private readonly invitations: Invitations,
  ) {}

  @Get('players/me/inbox')
  @ApiOperation({ summary: 'The matches that are waiting for you' })
  @ApiOkResponse({ standardSchema: inboxSchema })
  async read(@Caller() caller: Player): Promise<InboxMessage> {
    return { items: await this.inboxes.itemsOf(caller.id) };
  }

  @Post('matches/:id/decline')
  @HttpCode(204)
  @ApiOperation({ summary: 'Give back a place that was reserved for you' })
  @ApiNoContentResponse({ description: 'The place is given back' })
  decline(@Caller() caller: Player, @Param('id') id: string): Promise<void> {
    return this.invitations.decline(id, caller.id);
  }
}
