import type { Daily, DailyEntry } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { signed } from '../charts/format.js';
import { DataTable, Empty, Headings } from '../charts/panels.js';
import { profilePath, replayPath } from '../shell/paths.js';
import { PlayerName } from '../table/names.js';
import { seesCards } from './use-daily.js';

interface Props {
  readonly daily: Daily;
  readonly entries: readonly DailyEntry[];
}

export function DailyRanks({ daily, entries }: Props): ReactNode {
  if (entries.length === 0)
    return <Empty>{daily.closed ? 'Nobody was ranked that day.' : 'Nobody is ranked yet today.'}</Empty>;
  const watchable = seesCards(daily);
  return (
    <DataTable label="Ranks">
      <Headings of={['Rank', 'Player', 'Lead', ...(watchable ? ['Replay'] : [])]} />
      <tbody className="leaders">
        {entries.map(({ playerId, name, matchId, lead, rank }) => (
          <tr key={playerId} className={playerId === daily.mine?.playerId ? 'marked' : undefined}>
            <td>
              <span className={`medal rank-${rank}`}>{rank}</span>
            </td>
            <th scope="row" className="clipped">
              <Link href={profilePath(playerId)}>
                <PlayerName player={{ name, kind: 'human', bot: null }} />
              </Link>
            </th>
            <td>
              <b>{signed(lead)}</b>
            </td>
            {watchable && (
              <td>
                <Link href={replayPath(matchId, { seat: 0 })} aria-label={`Watch ${name}`}>
                  Watch
                </Link>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </DataTable>
  );
}
