import { reportPath } from '../shell/paths.js';

interface ReportChoice {
  /** Without one, the whole match. */
  readonly hand?: number;
  readonly player: string | undefined;
}

/** The address of a report as it is read for one player. */
export function reportLink(matchId: string, { hand, player }: ReportChoice): string {
  const path = reportPath(matchId, hand);
  if (player === undefined) return path;
  return `${path}${hand === undefined ? '?' : '&'}player=${encodeURIComponent(player)}`;
}
