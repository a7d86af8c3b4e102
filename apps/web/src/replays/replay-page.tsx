import type { Sound } from '@nertz/analysis/verify';
import { dailyDateOf } from '@nertz/domain';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Link } from 'wouter';
import { PracticeTag } from '../charts/practice-tag.js';
import { momentsIn } from '../reports/moment-list.js';
import { PlayAgain } from '../reports/play-again.js';
import { reportLink } from '../results/report-link.js';
import { useReport } from '../reports/use-report.js';
import { resultFor, resultLine } from '../results/outcome-words.js';
import { UnlistMatch } from '../results/unlist-match.js';
import { useFinalSummary } from '../results/use-final-summary.js';
import { SITE_URL, withBasePath } from '../shell/base-path.js';
import { isPassing } from '../shell/failure-words.js';
import { Failure, TryAgain } from '../shell/failure.js';
import { useIdentity } from '../shell/identity.js';
import { FailedPage, Loading, Logo, MessagePage, useTitle } from '../shell/page.js';
import { bookmarkIn, matchPath, replayPath } from '../shell/paths.js';
import { CopyField, usePublicOrigin } from '../shell/share.js';
import { useAction } from '../shell/use-action.js';
import { BotMark } from '../table/names.js';
import { DownloadLink } from './download-link.js';
import { Finding } from './finding.js';
import type { Timeline } from './timeline.js';
import { useTimeline } from './use-timeline.js';
import { type Position, Viewer } from './viewer.js';

/** Browsers limit how often the address may change, so it waits for the viewer to rest. */
const REST_MS = 350;

/** What the match did for the players at a seat. Ratings are not in a replay, so they come from the summary. */
function SeatResults({ matchId, seat }: { readonly matchId: string; readonly seat: number }): ReactNode {
  const { match } = useFinalSummary(matchId, true);
  return match?.seats[seat]?.players.map((player) => {
    const result = resultFor(match, player.id);
    return (
      result && (
        <p key={player.id}>
          <BotMark player={player} />
          {resultLine(match, result, player.name)}
        </p>
      )
    );
  });
}

function Actions({
  timeline,
  position,
}: {
  readonly timeline: Timeline;
  readonly position: Position;
}): ReactNode {
  const { match } = timeline.replay;
  const { hand, seat } = position;
  const path = replayPath(match.id, position);
  const origin = usePublicOrigin() ?? SITE_URL;
  const [finding, setFinding] = useState<Sound | null>(null);
  const verifying = useAction();
  useEffect(() => {
    // The viewer outlives its address while the next page is being fetched.
    const timer = setTimeout(
      () =>
        withBasePath(path).startsWith(`${location.pathname}?`) &&
        history.replaceState(null, '', withBasePath(path)),
      REST_MS,
    );
    return () => clearTimeout(timer);
  }, [path]);
  const scored = hand <= match.handsPlayed;
  const { seats } = useMemo(() => timeline.dealOf(hand).view, [timeline, hand]);
  const followed = seats[seat]?.players.map(({ id }) => id ?? undefined) ?? [];
  const ownId = useIdentity()?.id;
  const player = followed.includes(ownId) ? ownId : followed[0];
  return (
    <section className="stack">
      {timeline.eventAt(position.seq)?.type === 'MatchEnded' && (
        <SeatResults matchId={match.id} seat={seat} />
      )}
      {match.seeded && (
        <p>
          <PracticeTag match={match} />
        </p>
      )}
      <div className="viewer-actions">
        {scored && <PlayAgain deal={{ matchId: match.id, hand }} seats={seats} seat={seat} />}
        <Link
          href={reportLink(match.id, { hand: scored ? hand : undefined, player })}
          className="button small"
        >
          Report
        </Link>
        <DownloadLink matchId={match.id} sealable={dailyDateOf(match) !== null} />
        <button
          type="button"
          className="button small"
          disabled={verifying.busy}
          onClick={() =>
            verifying.run(async () => setFinding((await import('./verify.js')).verify(timeline.replay)))
          }
        >
          Verify
        </button>
      </div>
      {finding !== null && <Finding sound={finding} match={match} />}
      <Failure of={verifying} />
      <UnlistMatch match={match} />
      <h2>Link to this moment</h2>
      <CopyField label="Link to this moment" link={origin + path} />
    </section>
  );
}

function MatchReplay({ timeline }: { readonly timeline: Timeline }): ReactNode {
  const [start] = useState(() => bookmarkIn(location.search));
  // The replay is whole without its report, which may come later or not at all.
  const query = useReport(timeline.replay.match.id);
  const report = query.data?.report;
  const moments = useMemo(() => (report ? momentsIn(report) : []), [report]);
  useTitle('Replay');
  return (
    <main>
      <Viewer timeline={timeline} start={start} moments={moments} exit={<Logo />}>
        {(position) => (
          <>
            {query.isError && isPassing(query.error) && (
              <div className="failure">
                <p>The key moments could not be fetched.</p>
                <TryAgain of={query} />
              </div>
            )}
            <Actions timeline={timeline} position={position} />
          </>
        )}
      </Viewer>
    </main>
  );
}

export function ReplayPage({ matchId }: { readonly matchId: string }): ReactNode {
  const query = useTimeline(matchId);
  const timeline = query.data;
  if (query.isError) return <FailedPage title="This replay cannot be opened" of={query} />;
  if (timeline === undefined) return <Loading />;
  if (timeline.frames.length > 0) return <MatchReplay timeline={timeline} />;
  const toTable = (
    <Link href={matchPath(matchId)} className="button primary">
      Go to the table
    </Link>
  );
  return (
    <MessagePage title="Nothing to replay" actions={toTable}>
      A hand can be replayed once it is over.
    </MessagePage>
  );
}
