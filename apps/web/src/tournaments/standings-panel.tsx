import type { Tournament } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { counted } from '../cards/card-names.js';
import { ordinal, signed } from '../charts/format.js';
import { Empty, Panel } from '../charts/panels.js';
import { useIdentity } from '../shell/identity.js';
import { PlayerName } from '../table/names.js';
import { isEnded } from './progress.js';
import { CsvLink, RankTable } from './rank-table.js';
import { SCORING, titleOf } from './status-words.js';
import type { LiveProps } from './with-tournament.js';

function noteOf({ entrants }: Tournament, id: string): string | null {
  const entrant = entrants.find(({ playerId }) => playerId === id);
  if (entrant === undefined) return 'Withdrawn';
  return entrant.nertzPileSize === null ? null : `Handicap: ${counted(entrant.nertzPileSize, 'card')}`;
}

function Entrants({ tournament }: { readonly tournament: Tournament }): ReactNode {
  const { entrants } = tournament;
  return (
    <Panel title={counted(entrants.length, 'entrant')}>
      {entrants.length === 0 ? (
        <Empty>{isEnded(tournament) ? 'Nobody entered.' : 'Nobody has entered yet.'}</Empty>
      ) : (
        <ul className="entrants">
          {entrants.map((entrant) => (
            <li key={entrant.playerId} className="clipped">
              <PlayerName player={{ ...entrant, bot: null }} />
              <small>{noteOf(tournament, entrant.playerId)}</small>
            </li>
          ))}
        </ul>
      )}
      <small>{SCORING}</small>
    </Panel>
  );
}

/** The standings, or the entrants until a round has finished. */
export function StandingsPanel({ live: { tournament, standings } }: LiveProps): ReactNode {
  const finished = standings[0]?.rounds ?? [];
  const ownId = useIdentity()?.id;
  const own = standings.find(({ playerId }) => playerId === ownId);
  if (finished.length === 0) return <Entrants tournament={tournament} />;
  return (
    <Panel
      title={isEnded(tournament) ? 'Final standings' : 'Standings'}
      note={`After round ${finished.length}${own ? `, you are ${ordinal(own.rank)}` : ''}`}
      control={
        <CsvLink path={`/v1/tournaments/${tournament.id}/standings?format=csv`} name={titleOf(tournament)} />
      }
    >
      <small>{SCORING}</small>
      <RankTable
        label="Standings"
        rows={standings}
        parts={finished.map((_, index) => `Round ${index + 1}`)}
        partsOf={({ rounds, missed }) =>
          rounds.map((score, index) => (
            <>
              {signed(score)}
              {missed.includes(index + 1) && <small>missed</small>}
            </>
          ))
        }
        write={signed}
        noteOf={({ playerId }) => noteOf(tournament, playerId)}
      />
    </Panel>
  );
}
