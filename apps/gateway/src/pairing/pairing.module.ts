import { Module } from '@nestjs/common';
import { MatchesModule } from '../matches/matches.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { Pairer } from './pairer.js';
import { Seeks } from './seeks.js';

export { Seeks };

@Module({ imports: [MatchesModule, TablesModule], providers: [Seeks, Pairer], exports: [Seeks] })
export class PairingModule {}
