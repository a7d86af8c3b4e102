import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { dailyPath } from '../shell/paths.js';
import { closingWords, standingWords, streakWords } from './daily-words.js';
import { mayPlay, PlayDaily } from './play-daily.js';
import { useDaily } from './use-daily.js';

/** It offers its two ways on even if the day cannot be fetched. They say what is wrong. */
export function DailyCard(): ReactNode {
  const { data: daily } = useDaily();
  return (
    <section className="panel stack">
      <h2>
        Daily deal{' '}
        {daily && daily.streak > 0 && <span className="tag good">{streakWords(daily.streak)}</span>}
      </h2>
      {daily && (
        <div>
          <p>{standingWords(daily)}</p>
          <small>{closingWords(daily)}</small>
        </div>
      )}
      <div className="actions even">
        {(daily === undefined || mayPlay(daily)) && <PlayDaily begun={Boolean(daily?.mine)} />}
        <Link href={dailyPath()} className="button">
          Today’s ranks
        </Link>
      </div>
    </section>
  );
}
