import type { OwedFor } from '@nertz/protocol';
import { archive } from './archive.js';
import { facts } from './facts.js';
import type { Projection } from './projection.js';
import { replay } from './replay.js';
import { reports } from './reports.js';
import { results } from './results.js';
import { summary } from './summary.js';
import { tournaments } from './tournaments.js';

export const PROJECTIONS: readonly Projection[] = [
  summary,
  facts,
  replay,
  results,
  tournaments,
  reports,
  archive,
];

export const PROJECTION_NAMES = PROJECTIONS.map(({ name }) => name);

export const versionsOf = (projections: readonly Projection[]): string =>
  projections.map(({ name, version }) => `${name} ${version}`).join(', ');

export const owedFor: OwedFor = (matchId, { type, seq }) =>
  PROJECTIONS.filter(({ owedAfter }) => owedAfter.some((each) => each === type)).map(({ name }) => ({
    kind: name,
    matchId,
    seq,
  }));
