import { Matches1798156800000 } from './1798156800000-matches.js';

export const MIGRATIONS = [Matches1798156800000];
