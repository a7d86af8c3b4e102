import type { Estimate, Report } from '@nertz/bots';
import { itemAt } from '@nertz/domain';
import { pacesOf, type Plan } from './plan.js';

const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
const points = (value: number): string => value.toFixed(2);
const within = ({ mean, margin }: Estimate, format: (value: number) => string): string =>
  margin === null ? format(mean) : `${format(mean)} ±${format(margin)}`;

function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths = itemAt(rows, 0).map((_, column) =>
    Math.max(...rows.map((row) => itemAt(row, column).length)),
  );
  return rows.map((row) =>
    row.map((cell, column) => cell[column === 0 ? 'padEnd' : 'padStart'](itemAt(widths, column))).join('  '),
  );
}

export function reportText(plan: Plan, report: Report): string {
  const { games, hands, blocked, resets, races } = report;
  const linked = plan.seats.some(({ rttMs }) => rttMs !== undefined);
  const head = [
    'Seat',
    'Pace',
    ...(linked ? ['Round trip'] : []),
    'Wins',
    'Points a hand',
    'Lead a hand',
    'Calls',
    'Races won-lost',
  ];
  const rows = report.entrants.map((entrant, index) => {
    const seat = itemAt(plan.seats, index);
    return [
      seat.name,
      `${pacesOf(seat).join('+')} ms`,
      ...(linked ? [`${seat.rttMs} ms`] : []),
      within(entrant.winShare, percent),
      within(entrant.pointsPerHand, points),
      within(entrant.leadPerHand, points),
      percent(entrant.callShare),
      `${entrant.racesWon}-${entrant.racesLost}`,
    ];
  });
  const matches = plan.game === 'match' ? `${counted(games, 'match', 'matches')}, ` : '';
  const first =
    races.count === 0 ? '' : `, ${percent(races.wonByFirst / races.count)} won by whoever acted first`;
  return [
    `${matches}${counted(hands, 'hand')}, seed "${plan.seed}". ± is a 95% interval.`,
    '',
    ...aligned([head, ...rows]),
    '',
    `Hands   ${(report.meanHandMs / 1000).toFixed(0)} s on average, ${percent(blocked / hands)} blocked`,
    `Resets  ${resets.stuck} stuck, ${resets.agreed} agreed, ${resets.idle} idle`,
    `Races   ${races.count}${first}`,
  ].join('\n');
}
