import { Module } from '@nestjs/common';
import { Headcounts } from './headcounts.js';
import { ServerController } from './server.controller.js';

export { webClient } from './web-client.js';

@Module({ controllers: [ServerController], providers: [Headcounts] })
export class WebModule {}
