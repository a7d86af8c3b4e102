import { EventLog, EventReader } from '@nertz/store';
import { Module } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../dependencies/dependencies.module.js';
import { ClusterSettings } from '../dependencies/settings.js';
import { Lease } from './lease.js';
import { PeerController } from './peer.controller.js';
import { Tables } from './tables.js';

const eventLog = {
  provide: EventLog,
  inject: [ClusterSettings, EventReader, LOGGER],
  useFactory: ({ databaseUrl }: ClusterSettings, reader: EventReader, logger: Logger): EventLog =>
    new EventLog(databaseUrl, reader, (error) => logger.error({ err: error }, 'The event log failed')),
};

@Module({ controllers: [PeerController], providers: [eventLog, Lease, Tables], exports: [Lease, Tables] })
export class TablesModule {}
