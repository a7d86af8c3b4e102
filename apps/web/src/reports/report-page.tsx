import { isOver } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { Link, useLocation, useSearch } from 'wouter';
import { counted } from '../cards/card-names.js';
import { day } from '../charts/format.js';
import { PracticeTag } from '../charts/practice-tag.js';
import { endingLine, resultFor, resultLine } from '../results/outcome-words.js';
import { asVisitor, client, useIdentity } from '../shell/identity.js';
import { FailedPage, Loading, MessagePage, Page } from '../shell/page.js';
import { matchPath, numberIn, profilePath, replayPath } from '../shell/paths.js';
import { BotMark } from '../table/names.js';
import { PlayAgain } from './play-again.js';
import { PendingReport, ReportBody, subjectOf, SubjectSelect } from './report-body.js';
import { reportLink } from '../results/report-link.js';
import { useReport } from './use-report.js';

function HandTabs({
  match: { id, handsPlayed },
  hand,
  player,
}: {
  readonly match: MatchSummary;
  readonly hand: number | undefined;
  readonly player: string | undefined;
}): ReactNode {
  return (
    <nav className="hand-tabs" aria-label="Hands">
      {[undefined, ...Array.from({ length: handsPlayed }, (_, before) => before + 1)].map((tab) => (
        <Link
          key={tab ?? 0}
          href={reportLink(id, { hand: tab, player })}
          replace
          aria-current={tab === hand && 'page'}
          aria-label={tab ? `Hand ${tab}` : undefined}
        >
          {tab ?? 'Whole match'}
        </Link>
      ))}
    </nav>
  );
}

function MatchReport({ match }: { readonly match: MatchSummary }): ReactNode {
  const { id, handsPlayed } = match;
  const [, navigate] = useLocation();
  const search = useSearch();
  const asked = numberIn(search, 'hand') ?? 0;
  const hand = handsPlayed === 1 ? 1 : asked >= 1 && asked <= handsPlayed ? asked : undefined;
  const query = useReport(id, hand);
  const report = query.data?.report;
  const chosen = new URLSearchParams(search).get('player') ?? undefined;
  const ownId = useIdentity()?.id;
  const subject = report && subjectOf(report, chosen ?? ownId);
  const player = chosen ?? subject?.playerId;
  // Whoever is sent this address must see the same player, even if the reader never chose one.
  useEffect(() => {
    if (player !== chosen) navigate(reportLink(id, { hand: asked || undefined, player }), { replace: true });
  }, [id, asked, player, chosen, navigate]);
  const result = resultFor(match, subject?.playerId);
  const title = hand === undefined ? 'Match report' : `Report on hand ${hand}`;
  const facts = [
    match.title,
    isOver(match) ? endingLine(match) : 'Still in play',
    counted(handsPlayed, 'hand'),
    result === undefined && (match.rated ? 'Rated' : 'Unrated'),
    day(match.createdAt),
  ];
  function openHand(picked: number): void {
    navigate(reportLink(id, { hand: picked, player }));
    scrollTo(0, 0);
  }
  return (
    <Page title={title}>
      <header className="study-head">
        <div>
          <h1>{title}</h1>
          <p className="muted report-facts">
            <PracticeTag match={match} /> {facts.filter(Boolean).join(' · ')}
          </p>
          {subject && result && (
            <p className="report-result">
              <BotMark player={subject} />
              {resultLine(match, result, subject.name)}
            </p>
          )}
        </div>
        <div className="actions">
          {hand !== undefined && subject && (
            <PlayAgain deal={{ matchId: id, hand }} seats={match.seats} seat={subject.seat} />
          )}
          <Link
            href={replayPath(id, { seq: report?.hands[0]?.dealtSeq, seat: subject?.seat })}
            className="button"
          >
            Watch the replay
          </Link>
        </div>
      </header>
      <div className="study-head">
        {handsPlayed > 1 && <HandTabs match={match} hand={hand} player={player} />}
        {report && subject && (
          <div className="study-filters">
            <SubjectSelect
              report={report}
              subject={subject}
              onChange={(picked) => navigate(reportLink(id, { hand, player: picked }), { replace: true })}
            />
            {subject.bot === null && (
              <Link href={profilePath(subject.playerId)} className="link">
                Profile
              </Link>
            )}
          </div>
        )}
      </div>
      {report && subject ? (
        <ReportBody
          report={report}
          subject={subject}
          onWatch={(bookmark) => navigate(replayPath(id, bookmark))}
          onHand={openHand}
        />
      ) : (
        <PendingReport query={query} />
      )}
    </Page>
  );
}

export function ReportPage({ matchId }: { readonly matchId: string }): ReactNode {
  const query = useQuery({
    queryKey: ['match', matchId],
    queryFn: () => asVisitor(() => client.getMatch(matchId, { ratings: true })),
  });
  const match = query.data;
  if (query.isError) return <FailedPage title="This report cannot be opened" of={query} />;
  if (match === undefined) return <Loading />;
  if (match.handsPlayed > 0) return <MatchReport match={match} />;
  const toTable = (
    <Link href={matchPath(matchId)} className="button primary">
      Go to the table
    </Link>
  );
  return (
    <MessagePage title="Nothing to report" actions={!isOver(match) && toTable}>
      A hand gets its report once it has been scored.
    </MessagePage>
  );
}
