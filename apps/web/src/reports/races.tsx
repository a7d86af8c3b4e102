import type { HandReport, Race, Racer } from '@nertz/protocol';
import { type ReactNode, useState } from 'react';
import { LooseCard, Swatch } from '../cards/card-face.js';
import { signed, whole } from '../charts/format.js';
import { DataTable, Empty, Headings, Panel } from '../charts/panels.js';
import type { Bookmark } from '../shell/paths.js';
import { PlayerName } from '../table/names.js';

const SHOWN_AT_FIRST = 6;

interface RaceProps {
  readonly race: Race;
  readonly hand: HandReport;
  readonly onWatch: (bookmark: Bookmark) => void;
}

function RaceRow({
  race: { card, winner, loser, marginMs, arrivalWouldDiffer },
  hand,
  onWatch,
}: RaceProps): ReactNode {
  function nameOf({ playerId, standIn }: Racer): ReactNode {
    const player = hand.players.find((other) => other.playerId === playerId);
    return (
      <>
        {player ? <PlayerName player={player} /> : 'A player'}
        {standIn && '’s stand-in'}
      </>
    );
  }
  const since = (time: number | null): string => (time === null ? '–' : signed(time - winner.actedAt, whole));
  return (
    <details className="race">
      <summary>
        <LooseCard card={card} />
        <span>
          <b>{nameOf(winner)}</b> beat {nameOf(loser)}
          <small>
            Hand {hand.hand}
            {arrivalWouldDiffer && ' · won by acting first, though the play arrived second'}
          </small>
        </span>
        <b>{marginMs} ms</b>
      </summary>
      <DataTable label="Timings in milliseconds">
        <Headings of={['In ms', 'Acted', 'Claimed', 'Arrived', 'Ping', 'Allowance']} />
        <tbody>
          {[winner, loser].map((racer) => (
            <tr key={racer.seq}>
              <th scope="row">
                <span className="named">
                  <Swatch seat={racer.seat} />
                  <span className="clipped">{nameOf(racer)}</span>
                </span>
              </th>
              <td>{since(racer.actedAt)}</td>
              <td>{since(racer.claimedAt)}</td>
              <td>{since(racer.receivedAt)}</td>
              <td>{whole(racer.rttMs)}</td>
              <td>{whole(racer.allowanceMs)}</td>
            </tr>
          ))}
        </tbody>
      </DataTable>
      <footer>
        <small>
          Times count from the winning play. A claimed time is believed up to the allowance before its
          arrival.
        </small>
        <button
          type="button"
          className="button small"
          onClick={() => onWatch({ seq: winner.seq - 1, seat: loser.seat })}
        >
          Watch
        </button>
      </footer>
    </details>
  );
}

export function Races({
  hands,
  onWatch,
}: { readonly hands: readonly HandReport[] } & Pick<RaceProps, 'onWatch'>): ReactNode {
  const [all, setAll] = useState(false);
  const races = hands.flatMap((hand) => hand.races.map((race) => ({ race, hand })));
  return (
    <Panel title="Races" note="Two cards for one spot: whoever acted first wins, whatever their ping.">
      {races.length === 0 ? (
        <Empty>No two players went for the same spot.</Empty>
      ) : (
        <div>
          {races.slice(0, all ? undefined : SHOWN_AT_FIRST).map((row) => (
            <RaceRow key={row.race.loser.seq} {...row} onWatch={onWatch} />
          ))}
        </div>
      )}
      {!all && races.length > SHOWN_AT_FIRST && (
        <button type="button" className="button" onClick={() => setAll(true)}>
          Show all {races.length} races
        </button>
      )}
    </Panel>
  );
}
