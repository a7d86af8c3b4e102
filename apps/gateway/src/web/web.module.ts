import { Module } from '@nestjs/common';
import { ServerController } from './server.controller.js';

export { webClient } from './web-client.js';

@Module({ controllers: [ServerController] })
export class WebModule {}
