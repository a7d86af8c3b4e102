import { type ServerInfo, serverInfoSchema } from '@nertz/protocol';
import { Controller, Get, Req } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { Request } from 'express';
import { HttpSettings } from '../dependencies/settings.js';
import { networkUrl } from '../http/addresses.js';
import { Headcounts } from './headcounts.js';

@Controller('v1/server')
export class ServerController {
  constructor(
    private readonly settings: HttpSettings,
    private readonly headcounts: Headcounts,
  ) {}

  @Get()
  @ApiOperation({ summary: "The server's version, its address for invites, and how many players are here" })
  @ApiResponse({ status: 200, standardSchema: serverInfoSchema })
  async describe(@Req() { socket }: Request): Promise<ServerInfo> {
    const { version, publicUrl, lan, host, port, signUpCode } = this.settings;
    // The socket knows the real port, also where the setting is 0.
    return {
      version,
      publicUrl: publicUrl ?? (lan ? networkUrl(host, socket.localPort ?? port) : null),
      needsSignUpCode: signUpCode !== null,
      ...(await this.headcounts.now()),
    };
  }
}
