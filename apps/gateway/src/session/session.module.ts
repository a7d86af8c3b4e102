import { Module } from '@nestjs/common';
import { AuthModule } from '../auth/auth.module.js';
import { SessionCookie } from './session-cookie.js';
import { SessionController } from './session.controller.js';

@Module({ imports: [AuthModule], controllers: [SessionController], providers: [SessionCookie] })
export class SessionModule {}
