import '../charts/ranks.css';
import type { TournamentStanding } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { DataTable, Headings } from '../charts/panels.js';
import { withBasePath } from '../shell/base-path.js';
import { useIdentity } from '../shell/identity.js';
import { profilePath } from '../shell/paths.js';
import { PlayerName } from '../table/names.js';

type Ranked = Pick<TournamentStanding, 'playerId' | 'name' | 'kind' | 'rank' | 'score'>;

interface Props<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  /** The headings of the parts that a score is the sum of. */
  readonly parts: readonly string[];
  readonly partsOf: (row: Row) => readonly ReactNode[];
  readonly write: (score: number) => string;
  readonly noteOf?: (row: Row) => string | null;
}

/** The score comes before its parts, so that it is in sight on a phone. */
export function RankTable<Row extends Ranked>({
  label,
  rows,
  parts,
  partsOf,
  write,
  noteOf,
}: Props<Row>): ReactNode {
  const ownId = useIdentity()?.id;
  return (
    <DataTable label={label}>
      <Headings of={['Rank', 'Player', 'Score', ...parts]} />
      <tbody className="leaders standings">
        {rows.map((row) => (
          <tr key={row.playerId} className={row.playerId === ownId ? 'marked' : undefined}>
            <td>
              <span className={`medal rank-${row.rank}`}>{row.rank}</span>
            </td>
            <th scope="row" className="clipped">
              <Link href={profilePath(row.playerId)}>
                <PlayerName player={{ ...row, bot: null }} />
              </Link>
              <small>{noteOf?.(row)}</small>
            </th>
            <td>
              <b>{write(row.score)}</b>
            </td>
            {partsOf(row).map((part, index) => (
              <td key={index} className="muted">
                {part}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </DataTable>
  );
}

export function CsvLink({ path, name }: { readonly path: string; readonly name: string }): ReactNode {
  return (
    <a href={withBasePath(path)} download={`${name}.csv`} className="button small">
      Download CSV
    </a>
  );
}
