import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { InboxController } from './inbox.controller.js';
import { Inboxes } from './inboxes.js';
import { Invitations } from './invitations.js';

export { Inboxes, Invitations };

@Module({
  imports: [AuthModule, TablesModule],
  controllers: [InboxController],
  providers: [Inboxes, Invitations],
  exports: [Inboxes, Invitations],
})
export class InboxModule {}
