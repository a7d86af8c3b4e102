import type { Tournament } from '@nertz/protocol';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { day } from '../charts/format.js';
import { tournamentPath } from '../shell/paths.js';
import { titleOf } from './status-words.js';

const SHOWN = 6;

function stateOf({ status, round, rounds, startsAt, endedAt }: Tournament): string {
  if (endedAt !== null) return `${status} ${day(endedAt)}`;
  if (round > 0) return `round ${round} of ${rounds}`;
  return startsAt === null ? 'not started' : `starts ${day(startsAt)}`;
}

export function TournamentList({ items }: { readonly items: readonly Tournament[] }): ReactNode {
  const [all, setAll] = useState(false);
  return (
    <>
      <ul className="tables">
        {items.slice(0, all ? undefined : SHOWN).map((tournament) => (
          <li key={tournament.id}>
            <div className="clipped">
              <b>{titleOf(tournament)}</b>
              <small>
                {tournament.entrants.length} entered · {stateOf(tournament)}
              </small>
            </div>
            <Link
              href={tournamentPath(tournament.code)}
              className="button small"
              aria-label={`View: ${titleOf(tournament)}`}
            >
              View
            </Link>
          </li>
        ))}
      </ul>
      {!all && items.length > SHOWN && (
        <button type="button" className="button small" onClick={() => setAll(true)}>
          Show {items.length - SHOWN} more
        </button>
      )}
    </>
  );
}
