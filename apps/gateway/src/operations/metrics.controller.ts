import { Controller, Get, Header } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces } from '@nestjs/swagger';
import { prometheusContentType, Registry } from 'prom-client';
import { Limit } from '../limits/limit.js';

@Controller('metrics')
export class MetricsController {
  constructor(private readonly registry: Registry) {}

  @Get()
  @Limit('requests')
  @Header('Content-Type', prometheusContentType)
  @ApiProduces('text/plain')
  @ApiOperation({ summary: "This gateway's metrics, for Prometheus" })
  @ApiOkResponse({ schema: { type: 'string' } })
  scrape(): Promise<string> {
    return this.registry.metrics();
  }
}
