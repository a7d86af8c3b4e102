import { Fragment, type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { Panel } from '../charts/panels.js';
import { Select } from '../shell/fields.js';
import { useIdentity } from '../shell/identity.js';
import { matchPath, replayPath, reportPath } from '../shell/paths.js';
import { PlayerName } from '../table/names.js';
import { tablesInPlay, tablesOf } from './progress.js';
import type { LiveProps } from './with-tournament.js';

/** Somebody who withdrew without finishing a round is in neither list. */
const GONE = { name: 'A player who left', kind: 'human' } as const;

/** The tables of one round: the latest, unless the reader picks another. */
export function TablesPanel({ live: { tournament, standings } }: LiveProps): ReactNode {
  const [earlier, setEarlier] = useState<number | null>(null);
  const ownId = useIdentity()?.id ?? '';
  if (tournament.round === 0) return null;
  const round = earlier ?? tournament.round;
  const players = new Map([...standings, ...tournament.entrants].map((player) => [player.playerId, player]));
  const inPlay = tablesInPlay(tournament);
  const tables = tablesOf(tournament, round)
    .map((table, index) => ({ ...table, name: `Table ${index + 1}`, playing: inPlay.includes(table) }))
    .sort((one, other) => Number(other.playing) - Number(one.playing));
  return (
    <Panel
      title="Tables"
      control={
        <Select
          label="Round"
          value={round}
          options={Array.from(
            { length: tournament.round },
            (_, index) => [index + 1, `Round ${index + 1}`] as const,
          )}
          onChange={(picked) => setEarlier(picked === tournament.round ? null : picked)}
        />
      }
    >
      <ul className="round-tables">
        {tables.map(({ matchId, playerIds, name, playing }) => {
          const link = (verb: string, path: string): ReactNode => (
            <Link href={path} className="button small" aria-label={`${verb}: ${name}`}>
              {verb}
            </Link>
          );
          return (
            <li key={matchId}>
              <b>
                {name} {playing && <span className="tag good">Playing</span>}
              </b>
              {playing ? (
                link(playerIds.includes(ownId) ? 'Return' : 'Watch', matchPath(matchId))
              ) : (
                <>
                  {link('Replay', replayPath(matchId))}
                  {link('Report', reportPath(matchId))}
                </>
              )}
              <small>
                {playerIds.map((id, seat) => (
                  <Fragment key={id}>
                    {seat > 0 && ', '}
                    <PlayerName player={{ ...(players.get(id) ?? GONE), bot: null }} />
                  </Fragment>
                ))}
              </small>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
