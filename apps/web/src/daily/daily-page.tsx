import './daily.css';
import '../charts/ranks.css';
import { daysAfter } from '@nertz/domain';
import type { Daily } from '@nertz/protocol';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useSearch } from 'wouter';
import { signed } from '../charts/format.js';
import { Panel } from '../charts/panels.js';
import { SITE_URL } from '../shell/base-path.js';
import { asVisitor, client, useIdentity } from '../shell/identity.js';
import { FailedPage, Loading, Page } from '../shell/page.js';
import { byCursor, ShowMore } from '../shell/paging.js';
import { dailyPath, replayPath, reportPath } from '../shell/paths.js';
import { CopyField, usePublicOrigin } from '../shell/share.js';
import { DailyRanks } from './daily-ranks.js';
import { closingWords, dayWords, shareLine, standingWords, streakWords } from './daily-words.js';
import { mayPlay, PlayDaily } from './play-daily.js';
import { REFRESH_MS, seesCards } from './use-daily.js';

function OwnDay({ daily }: { readonly daily: Daily }): ReactNode {
  const { mine, streak } = daily;
  const line = shareLine(daily, (usePublicOrigin() ?? SITE_URL) + dailyPath());
  return (
    <Panel title="Your day" control={streak > 0 && <span className="tag good">{streakWords(streak)}</span>}>
      <p className={mine?.status === 'ranked' ? 'daily-rank' : undefined}>{standingWords(daily)}</p>
      {mine !== null && mine.lead !== null && <p>Your lead over the bots: {signed(mine.lead)}.</p>}
      {mayPlay(daily) && (
        <>
          <PlayDaily begun={mine !== null} />
          <small>
            You have one try. Play waits if you leave, but leaving more than three times in a hand costs your
            rank.
          </small>
        </>
      )}
      {mine !== null && mine.handsPlayed > 0 && seesCards(daily) && (
        <div className="actions even">
          <Link href={reportPath(mine.matchId)} className="button">
            Your report
          </Link>
          <Link href={replayPath(mine.matchId, { seat: 0 })} className="button">
            Your replay
          </Link>
        </div>
      )}
      {line !== null && (
        <>
          <small>
            A line to share, which gives away no card: <q className="daily-line">{line}</q>
          </small>
          <CopyField label="Line to share" link={line} />
        </>
      )}
    </Panel>
  );
}

export function DailyPage(): ReactNode {
  const date = new URLSearchParams(useSearch()).get('date') ?? undefined;
  const listing = useInfiniteQuery({
    queryKey: ['daily-ranks', date, useIdentity()?.id],
    queryFn: ({ pageParam: cursor }) => asVisitor(() => client.getDaily({ date, cursor })),
    ...byCursor,
    refetchInterval: ({ state }) => state.data?.pages[0]?.closed === false && REFRESH_MS,
  });
  const { pages = [] } = listing.data ?? {};
  const [daily] = pages;
  if (daily === undefined)
    return listing.isError ? <FailedPage title="This day cannot be opened" of={listing} /> : <Loading />;
  const sealed = seesCards(daily)
    ? ''
    : ' Replays open once you have played all three hands, or the day closes.';
  return (
    <Page title="Daily deal">
      <header className="study-head">
        <div>
          <h1>Daily deal</h1>
          <p className="muted">
            {dayWords(daily.date)} · {closingWords(daily)}
          </p>
        </div>
        <nav className="actions" aria-label="Days">
          <Link href={dailyPath(daysAfter(daily.date, -1))} className="button small">
            Day before
          </Link>
          {daily.closed && (
            <>
              <Link href={dailyPath(daysAfter(daily.date, 1))} className="button small">
                Day after
              </Link>
              <Link href={dailyPath()} className="button small">
                Today
              </Link>
            </>
          )}
        </nav>
      </header>
      <div className="daily-columns">
        <OwnDay daily={daily} />
        <Panel title="Ranks" note={`A lead is a player’s total less the bots’ average.${sealed}`}>
          <DailyRanks daily={daily} entries={pages.flatMap(({ items }) => items)} />
          <ShowMore of={listing} />
        </Panel>
      </div>
    </Page>
  );
}
