import { refuse } from '@nertz/domain';
import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { z } from 'zod';
import { Disk } from '../dependencies/disk.js';
import { Refused } from '../http/refused.js';
import { Lease } from '../tables/lease.js';

const healthSchema = z.object({ status: z.literal('ok') }).meta({ id: 'Health' });

@Controller()
export class HealthController {
  constructor(
    private readonly lease: Lease,
    private readonly disk: Disk,
  ) {}

  @Get('healthz')
  @ApiOperation({ summary: 'Answers as long as the process runs' })
  @ApiOkResponse({ standardSchema: healthSchema })
  alive(): { status: 'ok' } {
    return { status: 'ok' };
  }

  @Get('readyz')
  @ApiOperation({ summary: 'Fails with 503 while the gateway cannot write to the database' })
  @ApiOkResponse({ standardSchema: healthSchema })
  async ready(): Promise<{ status: 'ok' }> {
    if (!this.lease.isHeld)
      throw new Refused(refuse('unavailable', 'The gateway cannot write to the database.'));
    if (await this.disk.isFull()) throw new Refused(refuse('unavailable', "The database's disk is full."));
    return { status: 'ok' };
  }
}
