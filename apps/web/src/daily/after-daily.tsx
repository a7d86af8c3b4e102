import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { dailyPath } from '../shell/paths.js';
import { standingWords } from './daily-words.js';
import { seesCards, useDaily } from './use-daily.js';

interface Props {
  readonly date: string;
  readonly matchId: string;
  /** The ways to study the match, which are offered once its cards are open to the reader. */
  readonly children: ReactNode;
}

export function AfterDaily({ date, matchId, children }: Props): ReactNode {
  const { data: daily } = useDaily(date);
  return (
    <footer className="stack">
      <output>{daily?.mine?.matchId === matchId && <b>{standingWords(daily)}</b>}</output>
      <div className="actions">
        <Link href={dailyPath(date)} className="button primary">
          The day’s ranks
        </Link>
        {daily && seesCards(daily) && children}
        <Link href="/" className="button">
          First page
        </Link>
      </div>
    </footer>
  );
}
