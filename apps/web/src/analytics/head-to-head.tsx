import { BOT_LEVELS } from '@nertz/domain';
import type { Group } from '@nertz/protocol';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { capitalised, tenths } from '../charts/format.js';
import { DataTable, Headings, Panel } from '../charts/panels.js';
import { profilePath } from '../shell/paths.js';
import { PlayerName } from '../table/names.js';

const SHOWN_AT_FIRST = 10;

function Rival({ of: { key, label, kind } }: { readonly of: Group }): ReactNode {
  const level = BOT_LEVELS.find((known) => known === key);
  if (level !== undefined)
    return <PlayerName player={{ name: `${capitalised(level)} bots`, kind: 'bot', bot: level }} />;
  return (
    <Link href={profilePath(key)}>
      <PlayerName player={{ name: label, kind: kind ?? 'human', bot: null }} />
    </Link>
  );
}

export function HeadToHead({ rivals }: { readonly rivals: readonly Group[] }): ReactNode {
  const [all, setAll] = useState(false);
  return (
    <Panel title="Head to head" note="Matches finished ahead of each rival, and behind">
      <DataTable label="Head to head">
        <Headings of={['Rival', 'Ahead – behind', 'Pts a hand']} />
        <tbody>
          {rivals.slice(0, all ? undefined : SHOWN_AT_FIRST).map((rival) => (
            <tr key={rival.key}>
              <th scope="row" className="name-cell clipped">
                <Rival of={rival} />
              </th>
              <td>
                {rival.ahead} – {rival.behind}
                <span className="tug" aria-hidden="true">
                  <i className="gain" style={{ flexGrow: rival.ahead ?? 0 }} />
                  <i className="loss" style={{ flexGrow: rival.behind ?? 0 }} />
                </span>
              </td>
              <td>{tenths(rival.pointsPerHand)}</td>
            </tr>
          ))}
        </tbody>
      </DataTable>
      {!all && rivals.length > SHOWN_AT_FIRST && (
        <button type="button" className="button" onClick={() => setAll(true)}>
          Show all {rivals.length} rivals
        </button>
      )}
    </Panel>
  );
}
