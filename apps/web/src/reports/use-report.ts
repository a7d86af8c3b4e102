import type { Report } from '@nertz/protocol';
import { type BuiltQuery, useBuilt } from '../charts/use-built.js';

export type ReportQuery = BuiltQuery<Report>;

/** The report on a match or on one hand. */
export const useReport = (matchId: string, hand?: number): ReportQuery =>
  useBuilt(`/v1/matches/${encodeURIComponent(matchId)}/analysis`, { hand });
