import { Matches1798156800000 } from './1798156800000-matches.js';
import { Analytics1798174800000 } from './1798174800000-analytics.js';

export const MIGRATIONS = [Matches1798156800000, Analytics1798174800000];
