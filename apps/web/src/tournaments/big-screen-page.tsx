import '../charts/ranks.css';
import './big-screen.css';
import { type CSSProperties, type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { counted } from '../cards/card-names.js';
import { signed } from '../charts/format.js';
import { useNoRedirect } from '../inbox/round-redirect.js';
import { Icon } from '../shell/icon.js';
import { useTitle } from '../shell/page.js';
import { tournamentPath } from '../shell/paths.js';
import { QrCode, usePublicOrigin } from '../shell/share.js';
import { useWakeLock } from '../shell/use-wake-lock.js';
import { PlayerName } from '../table/names.js';
import { hasRoundsLeft, isEnded, lengthWords, tablesOf } from './progress.js';
import { SCORING, titleOf } from './status-words.js';
import { Status } from './status.js';
import { type LiveProps, WithTournament } from './with-tournament.js';

/** More rows than these would be too small to read across a room. */
const MOST_ROWS = 16;
const LEAST_ROWS = 8;
const MOST_COLUMNS = 3;
const PER_PAGE = MOST_ROWS * MOST_COLUMNS;
const PAGE_MS = 10_000;

function useTurningPage(pages: number): number {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    if (pages < 2) return undefined;
    const timer = setInterval(() => setTurns((before) => before + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, [pages]);
  return turns % pages;
}

function Board({ live: { standings } }: LiveProps): ReactNode {
  const finished = standings[0]?.rounds.length ?? 0;
  const pages = Math.max(1, Math.ceil(standings.length / PER_PAGE));
  const page = useTurningPage(pages);
  const perPage = Math.ceil(standings.length / pages);
  const columns = Math.max(1, Math.ceil(perPage / MOST_ROWS));
  const rows = Math.max(LEAST_ROWS, Math.ceil(perPage / columns));
  return (
    <section className="panel board">
      <h2>
        {finished === 0 ? counted(standings.length, 'entrant') : `Standings after round ${finished}`}
        {pages > 1 && <span className="muted">{` · page ${page + 1} of ${pages}`}</span>}
      </h2>
      <ol style={{ '--columns': columns, '--rows': rows } as CSSProperties}>
        {standings.slice(page * perPage, (page + 1) * perPage).map((row) => (
          <li key={row.playerId}>
            {finished > 0 && <span className={`medal rank-${row.rank}`}>{row.rank}</span>}
            <span className="clipped">
              <PlayerName player={{ ...row, bot: null }} />
            </span>
            {finished > 0 && <b>{signed(row.score)}</b>}
          </li>
        ))}
      </ol>
    </section>
  );
}

function WayIn({ code }: { readonly code: string }): ReactNode {
  const origin = usePublicOrigin();
  if (origin === null) return null;
  return (
    <div className="way-in">
      <QrCode label="The invite link as a QR code" link={origin + tournamentPath(code)} />
      <p>
        Scan to enter, or use this code at {origin.replace(/^https?:\/\//, '')}
        <b>{code}</b>
      </p>
    </div>
  );
}

function BigScreen({ live }: LiveProps): ReactNode {
  const { tournament } = live;
  const { code, round } = tournament;
  const title = titleOf(tournament);
  const playing = tablesOf(tournament, round).flatMap(({ over }, index) => (over ? [] : index + 1));
  useTitle(title);
  useWakeLock(true);
  return (
    <main className="big-screen felt">
      <header>
        <h1 className="clipped" dir="auto">
          {title}
        </h1>
        <p>{lengthWords(tournament)}</p>
        <Link href={tournamentPath(code)} className="icon-button" aria-label="Leave the big screen">
          <Icon name="close" />
        </Link>
      </header>
      <Board live={live} />
      <div className="beside-board">
        <Status live={live} />
        {playing.length > 0 && !isEnded(tournament) && (
          <p className="still-playing">
            {playing.length === 1 ? 'Table' : 'Tables'} {playing.join(', ')}
          </p>
        )}
        {hasRoundsLeft(tournament) && <WayIn code={code} />}
      </div>
      <footer>{SCORING}</footer>
    </main>
  );
}

/** For a projector: nothing to scroll or press. */
export function BigScreenPage({ code }: { readonly code: string }): ReactNode {
  // An organiser who plays may be signed in here too, and their cards must not go up on the wall.
  useNoRedirect(true);
  return <WithTournament code={code}>{(live) => <BigScreen live={live} />}</WithTournament>;
}
