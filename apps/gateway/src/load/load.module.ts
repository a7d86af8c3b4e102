import { Global, Module } from '@nestjs/common';
import { Admission } from './admission.js';
import { PastStates } from './past-states.js';
import { ReadBudget } from './read-budget.js';
import { Shedding } from './shedding.js';

const providers = [Admission, PastStates, ReadBudget, Shedding];

/** What keeps one visitor, or too many, from holding up the tables in play. Nearly every feature needs some of it. */
@Global()
@Module({ providers, exports: providers })
export class LoadModule {}
