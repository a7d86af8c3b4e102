import { Controller, Get, Header } from '@nestjs/common';
import { ApiOperation, ApiProduces } from '@nestjs/swagger';
import { prometheusContentType } from 'prom-client';
import { Hosting } from '../hosting/hosting.js';
import { Meters } from './meters.js';
import { registerTableGauges } from './table-gauges.js';

@Controller('metrics')
export class MetricsController {
  constructor(
    private readonly meters: Meters,
    hosting: Hosting,
  ) {
    registerTableGauges(meters.registry, hosting.tables);
  }

  @Get()
  @Header('Content-Type', prometheusContentType)
  @ApiProduces('text/plain')
  @ApiOperation({ summary: "This gateway's metrics, for Prometheus" })
  scrape(): Promise<string> {
    return this.meters.registry.metrics();
  }
}
