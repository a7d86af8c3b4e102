import type { Refusal, View } from '@nertz/domain';
import { Body, Controller, Headers, NotFoundException, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { Lease } from './lease.js';
import { PEER_HEADER, PEER_PATH, type TableRequest } from './peer-request.js';
import { Tables } from './tables.js';

/** The other end of `askOwner` and `askToRelease`. The gateway that asks has parsed the input, and held its client to the limits. */
@Controller(PEER_PATH)
@ApiExcludeController()
export class PeerController {
  constructor(
    private readonly lease: Lease,
    private readonly tables: Tables,
  ) {}

  @Post(':id')
  request(
    @Headers(PEER_HEADER) secret: string | undefined,
    @Param('id') matchId: string,
    @Body() request: TableRequest,
  ): Promise<View | Refusal> {
    if (!this.lease.isPeer(secret)) throw new NotFoundException();
    return this.tables.request(matchId, request, { fromPeer: true });
  }

  @Post(':id/release')
  async release(
    @Headers(PEER_HEADER) secret: string | undefined,
    @Param('id') matchId: string,
  ): Promise<{ released: boolean }> {
    if (!this.lease.isPeer(secret)) throw new NotFoundException();
    return { released: await this.tables.release(matchId) };
  }
}
